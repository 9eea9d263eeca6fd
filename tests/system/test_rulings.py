"""The umpire's rulings from the shell: drafts, withdrawal, house rules, events and previews."""

import base64

import pytest

from harness import BRADLEY, KLUGE, PATTON

pytestmark = pytest.mark.sanitized


def rule(game, text, *options):
    return game.json("override", text, "--why", "a test", *options)


def test_a_stale_draft_is_refused(game):
    game.run("close")
    read = game.json("review")["draft"]
    newer = rule(game, "set 2nd Panzer strength 35", "--draft", read)["draft"]
    for command in (["override", "remove 2nd Panzer", "--why", "late"], ["publish"],
                    ["withdraw", 1, "--why", "late"]):
        assert f"now at draft {newer}" in game.refused(*command, "--draft", read)
    game.run("publish", "--draft", newer)
    game.run("close")
    game.refused("publish", "--draft", newer)


def test_withdrawing_restores_the_draft_and_deletes_nothing(game):
    game.order(PATTON, "4th Armored march to Avranches")
    game.run("close")
    plain = game.json("state", "--draft")
    changes = rule(game, "strike 1")["changes"]
    assert any("4th Armored Division: position Coutances (0505), was Avranches" in change
               for change in changes)
    assert any(change.startswith("Avranches: control") for change in changes)
    game.run("withdraw", 1, "--why", "I misread it")
    assert game.json("state", "--draft") == plain
    assert game.json("rulings")["rulings"] == [] and len(game.sql("SELECT * FROM ruling")) == 1
    assert "ruling 1, strike 1, because: I misread it" in game.run("log").stdout
    assert "No ruling 1" in game.refused("withdraw", 1, "--why", "again")


def test_previews_store_nothing_and_foretell_the_report(game):
    game.order(PATTON, "4th Armored march to Avranches")
    before = game.dump()
    assert "Avranches" in game.json("preview")["orders"][0]["outcome"][0]["text"]
    early = game.json("preview", "patton")
    assert "There is no general" in game.refused("preview", "Monty")
    assert game.dump() == before
    game.run("close")
    assert game.json("preview", PATTON) == early
    game.run("publish")
    game.serve()
    report = game.report(PATTON)
    assert report.text.endswith(early["text"]) and report.full == early["full"]
    assert base64.b64decode(early["maps"][0]["png"]) in report.parts("image/png")


def test_house_rules_and_events_are_in_force_when_they_say(game, tmp_path):
    assert "this turn:" in game.refused("override", "note all: Hello", "--why", "a test")
    rule(game, "every turn: note germans: Fuel is short")
    assert rule(game, "turn 2: set 2nd Panzer strength 20")["waits"]
    rule(game, "turn 3: remove 2nd Panzer")
    told = []
    for turn in (1, 2, 3):
        if turn == 3:
            game.run("withdraw", 1, "--why", "fuel has come")
            game.run("withdraw", 3, "--why", "too harsh")
        game.play()
        told.append(("Fuel is short" in game.report(KLUGE).words,
                     game.unit("2nd Panzer Division")["strength"]))
    assert told == [(True, 80), (True, 20), (False, 20)]
    assert "Fuel is short" not in game.report(BRADLEY).words
    assert "is past" in game.refused("override", "turn 2: remove 2nd Panzer", "--why", "a test")

    twin = game.copy("twin")
    twin.run("rollback", 2, "--why", "a test")
    assert [ruling["number"] for ruling in twin.json("rulings")["rulings"]] == [1, 2, 3]

    game.run("end")
    game.run("export", tmp_path / "record.json")
    assert game.json("verify", tmp_path / "record.json")["replayed"] == 4


def draft_hex(game, name):
    return game.unit(name, "--draft")["hex"]


def contacts(game, side):
    known = game.json("state", "--side", side, "--draft")["contacts"]
    return {(contact["hex"], contact.get("name")) for contact in known}


def test_orders_are_rewritten_inserted_and_moved_and_replay(game, tmp_path):
    game.order(PATTON, "4th Armored march to Avranches\n\n"
                       "If the road is clear, the 6th might go on to Granville")
    game.order(KLUGE, "275th march to Mortain")
    game.run("close")
    rule(game, "rewrite 1: 4th Armored march to Le Mans")
    rule(game, "prose 1: 6th Armored march to Granville")
    rule(game, "insert germans before 1: 2nd Panzer march to Mayenne")
    rule(game, "move 2 first")
    for wrong, cause in (("insert allies: 2nd Panzer hold", "no order for this turn"),
                         ("prose 2: 6th Armored hold", "this turn has 1"),
                         ("insert allies: 8th Infantry drop at Vire", "8th Infantry"),
                         ("every turn: strike 1", "for this turn alone")):
        assert cause in game.refused("override", wrong, "--why", "a test")
    ran = [(order["place"], order["understood"].split(" (")[0], order["by"])
           for order in game.json("review")["orders"]]
    assert ran == [(None, "2nd Panzer Division march to Mayenne", "the umpire"),
                   (2, "275th Infantry Division march to Mortain", "Kluge"),
                   (1, "4th Armored Division march to Le Mans", "Patton"),
                   (None, "6th Armored Division march to Granville", "Patton")]
    assert draft_hex(game, "6th Armored Division") == "0509"
    assert len(game.queue()) == 2
    flagged = [ruling for ruling in rule(game, "strike 2")["rulings"] if not ruling["applied"]]
    assert [ruling["effect"] for ruling in flagged] == ["Ruling 5 undoes it."]
    game.run("publish")
    game.serve()
    assert "The umpire gave this order, instead of" in game.report(PATTON).words
    game.play()
    game.run("end")
    game.run("export", tmp_path / "record.json")
    assert game.json("verify", tmp_path / "record.json")["replayed"] == 3


def test_units_status_and_places(game):
    game.run("close")
    rule(game, "add Kampfgruppe Meyer to LXXXIV Corps at Mortain, type armor, size brigade")
    rule(game, "set Kampfgruppe Meyer fatigued yes")
    rule(game, "give Mayenne to allies")
    assert "353rd" in game.refused("override", "give Vire to allies", "--why", "a test")
    game.run("publish")
    assert game.unit("Kampfgruppe Meyer")["status"] == ["fatigued"]
    holders = {side: place.get("side") for side in ("allies", "germans")
               for place in game.json("state", "--side", side)["places"]
               if place["name"] == "Mayenne"}
    assert holders["allies"] == "allies" and holders["germans"] != "allies"
    assert game.order(KLUGE, "Kampfgruppe Meyer march to Vire")[0]["status"] == "accepted"


def test_a_blown_bridge_cuts_supply_and_marches_and_is_seen_only_nearby(game):
    game.run("close")
    results = [rule(game, f"blow bridge between 11{row} and 12{row}") for row in ("02", "05", "09")]
    assert "353rd Infantry Division: unsupplied 1, was 0." in results[0]["changes"]
    twin = game.copy("twin")
    game.run("publish")
    game.serve()
    assert "between 1105 and 1205 is down" in game.report(KLUGE).words
    assert "between 1109" not in game.report(KLUGE).words
    assert "is down" not in game.report(BRADLEY).words
    game.order(PATTON, "4th Armored march to 1206")
    game.play()
    game.play()
    assert int(game.unit("4th Armored Division")["hex"][:2]) <= 11

    assert twin.unit("353rd Infantry Division", "--draft")["status"] == ["unsupplied"]
    rebuilt = twin.copy("rebuilt")
    rule(twin, "lay pontoon between 1102 and 1202")
    assert twin.unit("353rd Infantry Division", "--draft")["status"] == []
    rule(rebuilt, "build bridge between 1102 and 1202")
    assert rebuilt.unit("353rd Infantry Division", "--draft")["status"] == []


def test_a_bridge_can_go_before_the_marches(game):
    game.order(KLUGE, "275th march to 1105")
    game.run("close")
    rule(game, "blow bridge at 1205")
    assert draft_hex(game, "275th Infantry Division") == "1105"
    game.run("withdraw", 1, "--why", "it went at dawn")
    rule(game, "blow bridge at 1205 before the orders")
    assert draft_hex(game, "275th Infantry Division") != "1105"


def test_what_a_side_knows(game):
    game.order(BRADLEY, "1st Infantry march to 0702")
    game.run("close")
    truth = game.json("state", "--draft")["units"]
    enemy = contacts(game, "germans")
    assert "0902" in dict(contacts(game, "allies"))
    rule(game, "hide 353rd from allies")
    rule(game, "reveal 17th SS to allies")
    rule(game, "plant 2nd Panzer at Saint-Malo for allies")
    rule(game, "plant at Fougeres for allies")
    rule(game, "note Patton: A spy is in your camp")
    assert "no general" in game.refused("override", "note Italy: ciao", "--why", "a test")
    assert contacts(game, "allies") == {("2405", "17th SS Panzergrenadier Division"),
                                        ("0909", "2nd Panzer Division"), ("1309", None)}
    assert (game.json("state", "--draft")["units"], contacts(game, "germans")) == (truth, enemy)
    game.run("publish")
    assert [mail.to for mail in game.serve() if "A spy is in" in mail.words] == [PATTON]


def test_what_is_hidden_from_a_side_is_hidden_from_a_general_with_his_own_fog(home):
    home.run("new", "cobra", "--scenario", "crossroads", "--seed", "test", "--fog", "commander")
    home.run("join", BRADLEY, "--side", "allies")
    home.run("join", PATTON, "--side", "allies", "--command", "VIII Corps")
    home.run("start")
    home.run("close")
    rule(home, "place 2nd Panzer at 0605")
    assert "0605" in home.json("preview", PATTON)["text"]
    rule(home, "hide 2nd Panzer from allies")
    assert "0605" not in home.json("preview", PATTON)["text"]
