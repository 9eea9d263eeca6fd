"""Steps that must not end early, wait in vain or lose troops on the way."""

from harness import COLLINS, PATTON
from test_plans import FOURTH, SAINT_HILAIRE, VIRE, give
from test_plans import play as play_with
from test_tasks import play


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
