"""The umpire's rulings from the shell: drafts, withdrawal, house rules, events and previews."""

import base64

from harness import BRADLEY, KLUGE, PATTON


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
    assert report.words == " ".join(early["text"].split())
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
