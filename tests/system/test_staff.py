"""The computer opponent in a campaign."""

import json

from harness import BRADLEY, COLLINS, PATTON

VIII_CORPS = {"VIII Corps", "8th Infantry Division", "4th Armored Division",
              "6th Armored Division"}


def staff_orders(game):
    return [order for order in game.json("orders")["orders"] if order["from"] == "staff"]


def staff_units(game):
    return {order["order"]["unit"] for order in staff_orders(game) if "unit" in order["order"]}


def test_solitaire(home):
    home.run("new", "alone", "--scenario", "crossroads", "--seed", "1")
    home.run("join", BRADLEY, "--side", "allies")
    assert "The staff plays the germans." in home.run("staff", "--side", "germans").stdout
    home.run("start")
    home.run("close")
    assert {order["side"] for order in staff_orders(home)} == {"germans"}
    home.run("publish")
    home.run("staff", "--side", "germans", "--off")
    assert home.json("staff") == {"staff": []}
    assert "does not have" in home.refused("staff", "--side", "germans", "--off")


def test_a_command_but_for_what_a_general_has_ordered(game):
    game.run("staff", "--side", "allies", "--command", "VIII Corps")
    game.order(BRADLEY, "4th Armored hold")
    game.run("close")
    assert staff_units(game)
    assert staff_units(game) <= VIII_CORPS - {"4th Armored Division", "VIII Corps"}


def test_a_side_but_for_its_generals_commands(game):
    game.run("staff", "--side", "allies")
    game.run("close")
    assert staff_units(game) == {"82nd Airborne Division"}


def test_an_absent_generals_turn(game):
    assert game.json("staff", "--for", PATTON)["orders"]
    assert staff_units(game) <= VIII_CORPS


def test_advice_queues_nothing_and_can_be_sent_back(game):
    [line] = game.order(COLLINS, "advice")
    assert game.queue() == []
    drafted = game.order(COLLINS, "\n".join(line["advice"]))
    assert {line["status"] for line in drafted} == {"accepted"}


def test_autoplay_to_the_end_is_the_same_game_for_the_same_seed(home, tmp_path):
    for name, seed in (("a", "1"), ("b", "1"), ("c", "2")):
        home.run("new", name, "--scenario", "crossroads", "--seed", seed)
        assert home.json("--campaign", name, "autoplay", "--turns", "2")["turn"] == 3
        assert home.json("--campaign", name, "autoplay", "--turns", "99")["over"]
    a, b, c = (home.json("--campaign", name, "state") for name in "abc")
    assert a["phase"] == "ended" and a == b and a != c
    assert "has ended" in home.refused("--campaign", "a", "autoplay", "--turns", "1")
    home.run("--campaign", "a", "end")
    home.run("--campaign", "a", "export", tmp_path / "a.json")
    home.run("verify", tmp_path / "a.json")


def test_autoplay_leaves_a_draft_for_the_umpire(game):
    game.run("close")
    assert "publish" in game.refused("autoplay", "--turns", "1")


def test_autoplay_takes_waiting_mail_first(game):
    game.reply(PATTON, "4th Armored march to Granville")
    game.run("autoplay", "--turns", "1")
    assert game.unit("4th Armored Division")["hex"] == "0509"


def test_simulate(home):
    arguments = ["simulate", "--scenario", "crossroads", "--runs", "6", "--watch", "vire"]
    result = home.json(*arguments)
    assert result == home.json(*arguments) != home.json(*arguments, "--seed", "other")
    assert sum(side["wins"] for side in result["sides"]) + result["draws"] == 6
    assert [place["name"] for place in result["places"]] == ["Avranches", "Vire", "Mortain",
                                                             "Le Mans"]
    idle = json.dumps(home.json(*arguments, "--idle", "allies")["places"][0])
    assert '"held_by": null' in idle
    assert "did you mean \"Vire\"" in home.refused(*arguments, "--watch", "Virre")
