"""Steps that must not end early, wait in vain or lose troops on the way."""

import json

import pytest

from harness import COLLINS, PATTON
from test_plans import FOURTH, SAINT_HILAIRE, VIRE, give
from test_plans import play as play_with
from test_tasks import GENERAL, begin, play


def test_a_beaten_attack_marches_in_once_the_enemy_has_gone(game):
    play_with(game, "place 1st Infantry at 0802")
    give(game, COLLINS, "1st Infantry attack Vire, then hold")
    assert play_with(game, "battle at Vire: defender wins")["1st Infantry Division"] != VIRE
    play_with(game, "place 353rd at Mayenne")
    play_with(game)
    assert play_with(game)["1st Infantry Division"] == VIRE


def test_a_wait_for_a_friend_who_has_bypassed_the_place_is_stuck(game):
    give(game, PATTON, "4th Armored to Saint-Hilaire. If Saint-Hilaire is held, bypass it\n\n"
                       "When 4th Armored reaches Saint-Hilaire, 6th Armored march to Avranches")
    assert f"{FOURTH}, which has bypassed Saint-Hilaire" in play(game, PATTON, 3)


def test_a_decision_that_is_already_carried_out_is_not_told(game):
    play_with(game, "place 275th at Mayenne")
    give(game, PATTON, "4th Armored to Saint-Hilaire. If Saint-Hilaire is held, bypass it; "
                       "otherwise take it")
    news = play(game, PATTON, 3)
    assert game.unit(FOURTH)["hex"] == SAINT_HILAIRE
    assert "carried out its plan" in news and "is now to" not in news


def test_what_a_scout_found_is_in_the_body(game):
    give(game, PATTON, "4th Armored scout Granville")
    play(game, PATTON, 1)
    assert "has scouted Granville" in " ".join(game.report(PATTON).text.split())


@pytest.mark.parametrize("scenario, side, force, place", [
    ("waterloo-1815", "french", "IV Corps", "Fleurus"),
    ("normandy-1944", "allies", "6th Armored", "Rennes"),
    ("west-1914", "germans", "Fourth Army", "Sedan"),
    ("marne-1914", "germans", "First Army", "Meaux"),
    ("marlborough-1702", "allies", "1st British Army", "Breda"),
    ("st-privat-1870", "prussians", "Guard Hussars", "Roncourt"),
])
def test_an_attack_on_whoever_is_met_is_a_pursuit(home, scenario, side, force, place):
    begin(home, scenario, {GENERAL: [side]})
    text = f"{force} march to {place}. If it meets the enemy, attack, then resume."
    read = home.order(GENERAL, text, "--check")[0]["order"]
    assert '"pursue"' in json.dumps(read["if"]), read


def test_a_push_that_waits_keeps_its_screen(home):
    begin(home, "normandy-1944", {GENERAL: ["allies"]})
    text = "When US 4th Armored reaches Rennes, XV Corps push to Fougères screening its left flank"
    assert home.order(GENERAL, text, "--check")[0]["order"]["flank"] == "left"
