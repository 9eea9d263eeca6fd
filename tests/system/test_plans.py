"""Steps, starts, ends and contingencies, given by mail and played out."""

import pytest

from harness import BRADLEY, COLLINS, KLUGE, PATTON

AVRANCHES, GRANVILLE, VIRE, MORTAIN = "0905", "0509", "0902", "1302"
COUTANCES, SAINT_LO, SAINT_HILAIRE = "0505", "0502", "1305"
FOURTH, SIXTH, THIRD = "4th Armored Division", "6th Armored Division", "3rd Armored Division"


def give(game, address, text):
    answer = game.ask(address, text)
    assert "Accepted" in answer.text and "Refused" not in answer.text, answer.text
    return answer


def play(game, *rulings):
    """Plays a turn, and returns where each unit then stands."""
    game.run("close")
    for ruling in rulings:
        game.run("override", ruling, "--why", "a test")
    game.run("publish")
    game.serve()
    return {unit["name"]: unit["hex"] for unit in game.json("state")["units"]}


def track(game, name, turns):
    return [play(game)[name] for _ in range(turns)]


def test_three_steps_run_from_one_mail(game):
    text = "4th Armored march to Avranches, then attack Saint-Hilaire and dig in there"
    order = game.order(PATTON, text, "--check")[0]["order"]
    assert [step["verb"] for step in [order, *order["then"]]] == ["march", "attack", "hold"]
    assert (order["to"], order["then"][0]["to"]) == (AVRANCHES, SAINT_HILAIRE)
    give(game, PATTON, text)
    assert play(game, "battle at Saint-Hilaire: attacker wins")[FOURTH] == SAINT_HILAIRE
    assert play(game)[FOURTH] == SAINT_HILAIRE
    assert game.queue() == []
    game.assert_replays()


@pytest.mark.parametrize("held", [True, False])
def test_a_decision_takes_the_course_that_fits_what_is_found(game, held):
    if not held:
        play(game, "place 275th at Mayenne")
    give(game, PATTON, "4th Armored to Saint-Hilaire. If Saint-Hilaire is held, bypass it; "
                       "otherwise take it")
    fought = []
    for _ in range(4):
        game.run("close")
        fought += game.json("review")["battles"]
        game.run("publish")
    assert fought == []
    assert (game.unit(FOURTH)["hex"] == SAINT_HILAIRE) != held
    assert (int(game.unit(FOURTH)["hex"][:2]) > 13) == held


@pytest.mark.parametrize("attacker, falls_back", [("3rd Armored", True), ("1st Infantry", False)])
def test_a_reaction_answers_only_the_attack_that_it_names(game, attacker, falls_back):
    give(game, KLUGE, "353rd hold Vire. If attacked by armour, fall back on Mortain")
    assert play(game, f"place {attacker} at 0802")["353rd Infantry Division"] == VIRE
    give(game, COLLINS, f"{attacker} attack Vire")
    game.run("close")
    if game.json("review")["battles"]:
        game.run("override", "battle at Vire: defender wins", "--why", "a test")
    game.run("publish")
    assert track(game, "353rd Infantry Division", 2)[-1] == (MORTAIN if falls_back else VIRE)


def test_a_force_holds_until_it_is_relieved(game):
    give(game, BRADLEY, "82nd Airborne hold until relieved, then march to Cherbourg")
    assert track(game, "82nd Airborne Division", 2) == ["0105", "0105"]
    give(game, BRADLEY, "6th Armored relieve 82nd Airborne")
    assert track(game, "82nd Airborne Division", 4)[-1] == "0101"
    assert game.unit(SIXTH)["hex"] == "0105"


def test_an_attack_is_repeated_until_its_losses_reach_the_limit(game):
    play(game, "place 3rd Armored at 0802")
    give(game, COLLINS, "3rd Armored attack Vire until it falls or you lose 20%")
    for _ in range(2):
        assert len(game.queue()) == 1
        play(game, "battle at Vire: defender wins, attacker loses 12, defender loses 0",
             "place 3rd Armored at 0802")
    assert game.unit(THIRD)["strength"] <= 80
    assert game.queue() == []


def test_a_start_waits_for_a_friend(game):
    give(game, BRADLEY, "When 4th Armored reaches Avranches, 3rd Armored march to Coutances")
    assert track(game, THIRD, 2) == [SAINT_LO, SAINT_LO]
    give(game, PATTON, "4th Armored to Avranches")
    assert track(game, THIRD, 2) == [SAINT_LO, COUTANCES]


@pytest.mark.parametrize("when, turn", [("on 3 August", 3), ("tomorrow", 2)])
def test_a_start_goes_by_the_calendar(game, when, turn):
    give(game, PATTON, f"4th Armored march to Granville {when}")
    assert track(game, FOURTH, turn) == [COUTANCES] * (turn - 1) + [GRANVILLE]


def test_a_start_goes_by_the_clock(home):
    home.run("new", "june", "--scenario", "waterloo-1815")
    home.run("join", "ney@french.example", "--side", "french")
    home.run("start")
    home.serve()
    give(home, "ney@french.example", "VI Corps set off at 0900 for Charleroi")

    def where():
        return sorted(unit["hex"] for unit in home.json("state")["units"]
                      if unit.get("parent") == "VI Corps")
    start = where()
    play(home)
    assert home.json("state")["label"].endswith("09:00") and where() == start != []
    play(home)
    assert where() != start


@pytest.mark.parametrize("text", ["On my order, 4th Armored march to Granville",
                                  "4th Armored be prepared to march to Granville"])
def test_a_start_waits_for_the_signal(game, text):
    give(game, PATTON, text)
    assert track(game, FOURTH, 2) == [COUTANCES, COUTANCES]
    give(game, PATTON, "4th Armored execute")
    assert play(game)[FOURTH] == GRANVILLE
    assert game.queue() == []


def test_a_unit_with_an_order_of_its_own_leaves_its_corps_plan_for_good(game):
    give(game, PATTON, "VIII Corps hold for 2 turns, then march to Granville")
    play(game)
    give(game, PATTON, "6th Armored hold")
    play(game)
    play(game)
    where = play(game)
    assert (where[FOURTH], where[SIXTH]) == (GRANVILLE, COUTANCES)


def test_plans_that_wait_for_each_other_hold_up_no_turn(game):
    give(game, PATTON, "When 6th Armored reaches Granville, 4th Armored march to Avranches\n\n"
                       "When 4th Armored reaches Avranches, 6th Armored march to Granville")
    where = play(game)
    assert where[FOURTH] == where[SIXTH] == COUTANCES
    assert len(game.queue()) == 2


@pytest.mark.parametrize("fog, fires", [("side", True), ("open", True), ("commander", False)])
def test_a_condition_is_judged_on_what_the_troops_own_general_knows(home, fog, fires):
    """Only Collins's troops can see Mortain, until the news reaches Patton."""
    home.run("new", "cobra", "--scenario", "crossroads", "--fog", fog)
    home.run("join", PATTON, "--side", "allies", "--command", "VIII Corps")
    home.run("join", COLLINS, "--side", "allies", "--command", "VII Corps")
    home.run("start")
    home.serve()
    give(home, PATTON, "4th Armored hold. If the enemy is at Mortain, march to Granville")
    assert play(home)[FOURTH] == COUTANCES
    play(home, "place 2nd Panzer at Mortain", "place 3rd Armored at 1201")
    assert ("since the enemy is at Mortain" in home.report(PATTON).words) == fires
    assert track(home, FOURTH, 2) == [GRANVILLE if fires else COUTANCES, GRANVILLE]
    home.assert_replays()
