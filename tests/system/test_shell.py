"""The commands keep their conventions: help, exit statuses, and refusals that change nothing."""

import json
import re
import stat

import pytest

from harness import BRADLEY, KLUGE, PATTON, REFEREE, ROOT, Home


def commands(home):
    overview = home.run("--help").stdout.split("\nOptions:")[0]
    return re.findall(r"^  ([a-z]+(?: [a-z]+)?) +[A-Z]", overview, re.MULTILINE)


def test_every_command_has_help_and_is_in_the_manual(tmp_path):
    nowhere = Home(tmp_path / "none")
    manual = (ROOT / "docs" / "commands.md").read_text()
    assert {"init", "scenario check", "rollback", "demo"} <= set(commands(nowhere))
    for command in commands(nowhere):
        assert nowhere.run(*command.split(), "--help").stdout.startswith(f"Usage: umpire {command}")
        assert f"`{command}" in manual
    assert not nowhere.path.exists()


@pytest.mark.parametrize("arguments, cause", [
    ([], "command is missing"),
    (["pubish"], 'Did you mean "publish"'),
    (["scenario"], "write new, check, map or schema"),
    (["new", "x"], "--scenario"),
    (["new", "--scenario", "crossroads"], "NAME is missing"),
    (["start", "now"], "too many"),
    (["state", "--colour"], "--colour"),
    (["override", "strike 1"], "--why"),
    (["rollback", "last", "--why", "x"], "whole number"),
    (["join", "a@b.example"], "--seat SEAT and --umpire"),
    (["join", "a@b.example", "--side", "allies", "--side", "germans"], "more than once"),
])
def test_wrong_usage_exits_2(game, arguments, cause):
    assert cause in game.run(*arguments, status=2).stderr


def test_a_home_is_private_and_made_once(home):
    for name in (".", "umpire.ini", "umpire.db", "inbox", "sent"):
        assert stat.S_IMODE((home.path / name).stat().st_mode) & 0o077 == 0, name
    assert "already" in home.refused("init")
    assert home.sql("PRAGMA journal_mode") == [("wal",)]


def test_a_bad_address_makes_no_home(tmp_path):
    nowhere = Home(tmp_path / "none")
    nowhere.run("init", "--address", "not an address", status=1)
    assert "umpire init" in nowhere.run("state", status=1).stderr
    assert not nowhere.path.exists()


def test_commands_in_the_wrong_phase_are_refused(home):
    rule = ["override", "set 4th Armored strength 50", "--why", "x"]
    order = ["order", "--as", BRADLEY]
    back = ["rollback", "1", "--why", "x"]
    home.run("new", "cobra", "--scenario", "crossroads")
    home.run("join", BRADLEY, "--side", "allies")
    for step, phase, wrong in [
            (None, "setup", [["close"], ["review"], ["publish"], ["orders"], ["end"], order, rule]),
            ("start", "open", [["start"], ["review"], ["publish"], ["state", "--draft"], rule,
                               back]),
            ("close", "review", [["start"], ["close"], order, back]),
            ("publish", "open", [["publish"], ["rollback", "2", "--why", "x"]]),
            ("end", "ended", [["close"], ["publish"], ["end"], ["deadline", "+1d"], order, back,
                              ["join", KLUGE, "--side", "germans"]])]:
        if step:
            home.run(step)
        assert home.json("state")["phase"] == phase
        for arguments in wrong:
            assert home.refused(*arguments).strip(), arguments


def test_a_bad_scenario_names_its_file_and_faults(home, tmp_path):
    scenario = json.loads((ROOT / "scenarios" / "crossroads.json").read_text())
    scenario["units"][2]["hex"] = "9999"
    scenario["units"][3]["side"] = "romans"
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(scenario))
    for cause in (home.refused("new", "x", "--scenario", path),
                  home.refused("scenario", "check", path)):
        assert all(word in cause for word in ("mine.json", "units[2]", "9999", "romans"))


def test_a_campaign_keeps_its_own_copy_of_the_scenario(home, tmp_path):
    path = tmp_path / "mine.json"
    path.write_text((ROOT / "scenarios" / "crossroads.json").read_text())
    home.run("new", "mine", "--scenario", path)
    path.unlink()
    home.run("start")
    home.play()
    assert home.json("state")["turn"] == 2


def test_bad_settings_name_the_line(game):
    game.configure(mails_per_hour="plenty")
    cause = game.refused("close")
    assert "umpire.ini" in cause and "3" in cause and "plenty" in cause


@pytest.mark.parametrize("arguments, cause", [
    (["join", PATTON.upper(), "--side", "germans"], "joined already"),
    (["join", "umpire@game.example", "--side", "germans"], "own address"),
    (["join", "a@b.example", "--side", "romans"], "allies or germans"),
    (["join", "a@b.example", "--side", "allies", "--command", "LXXXIV Corps"], "VIII Corps"),
    (["join", "a@b.example", "--side", "allies", "--zone", "Mars/Olympus"], "Mars/Olympus"),
    (["join", "a@b.example", "--side", "allies", "--name", "A\nBcc: x"], "one line"),
    (["new", "COBRA", "--scenario", "crossroads"], "already"),
    (["new", "../up", "--scenario", "crossroads"], "name"),
    (["order", "--as", "nobody@b.example"], "not in the campaign"),
    (["person", PATTON, "--remove-address", PATTON], "main address"),
    (["set", "messages", "never"], "now, umpire or turn"),
    (["deadline", "2020-01-01"], "has passed"),
    (["admit", "7"], "no held mail"),
    (["--campaign", "goodwood", "state"], "cobra"),
])
def test_bad_requests_are_refused_with_the_cause(game, arguments, cause):
    assert cause in game.refused(*arguments)


def test_order_gives_an_entry_for_each_line(game):
    text = "8th corps to avranches\nVII Corps to Atlantis\nIs the bridge at 1205 still up?\n"
    before = game.dump()
    checked = game.order(BRADLEY, text, "--check")
    assert game.dump() == before
    lines = game.order(BRADLEY, text)
    for result in (checked, lines):
        assert [(line["line"], line["status"]) for line in result] == [
            (1, "accepted"), (2, "refused"), (3, "prose")]
        assert result[0]["order"].items() >= {
            "verb": "march", "unit": "VIII Corps", "to": "0905", "via": [], "forced": False}.items()
        assert "Atlantis" in result[1]["message"]
    [queued] = game.json("orders")["orders"]
    assert (queued["place"], queued["from"], queued["text"], queued["order"]) == (
        1, BRADLEY, "8th corps to avranches", lines[0]["order"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_orders_read_alike_however_they_were_saved(game, encoding):
    [line] = game.order(BRADLEY, "VIII Corps to Saint-Lô \r\n".encode(encoding))
    assert line["order"]["to"] == "0502"


def test_several_campaigns_share_a_home_and_a_general(game):
    game.run("new", "goodwood", "--scenario", "crossroads")
    assert "--campaign" in game.refused("state")
    cobra = game.report(PATTON)
    game.run("--campaign", "goodwood", "join", PATTON, "--side", "germans")
    game.run("start", "--campaign", "goodwood")
    [goodwood] = game.serve()
    game.ask(PATTON, "VIII Corps to Avranches", cobra)
    game.ask(PATTON, "2nd Panzer to Mortain", goodwood)
    assert [[order["order"]["unit"] for order in game.json("orders", "--campaign", name)["orders"]]
            for name in ("cobra", "goodwood")] == [["VIII Corps"], ["2nd Panzer Division"]]
    assert [row["campaign"] for row in game.json("status")["campaigns"]] == ["cobra", "goodwood"]


def test_every_listing_has_words_as_well_as_json(game):
    game.run("join", REFEREE, "--umpire")
    game.ask(PATTON, "VIII Corps to Avranches\nto umpire: good evening")
    for command, expected in [("people", "VIII Corps"),
                              ("status", "Kluge (germans, commander-in-chief): silent"),
                              ("log", "start"), ("orders", "1. VIII Corps march to Avranches"),
                              ("inbox", "taken"), ("outbox --all", "sent"), ("held", "No mail"),
                              ("messages", "good evening"), ("set", "messages = now"),
                              ("scenarios", "normandy-1944"), ("deadline", "no deadline"),
                              ("state", "2nd Panzer"), ("scenario check crossroads", "sound")]:
        assert expected in game.run(*command.split()).stdout
        assert game.json(*command.split())
    assert "good evening" in game.run("inbox", "show", "1").stdout
    assert game.run("outbox", "show", "1").stdout.encode().splitlines() == (
        game.sent()[0].raw.splitlines())


def test_the_demo_plays_and_can_be_played_on(tmp_path):
    demo = Home(tmp_path / "demo")
    shown = demo.run("demo", demo.path).stdout
    pages = re.findall(r"/\S+\.html", shown)
    assert len(pages) >= 2
    for page in pages:
        pictures = re.findall(r'<img[^>]* src="([^"]+)"', (demo.path / page).read_text())
        assert pictures
        for name in pictures:
            assert (demo.path / "reports" / name).read_bytes().startswith(b"\x89PNG")
    assert "overrides the draft" in shown and shown.count("at odds of") >= 2
    assert not any("Refused" in mail.text or "REFUSED" in mail.text for mail in demo.sent())
    assert {mail["outcome"] for mail in demo.json("inbox")["mail"]} == {"taken"}
    assert demo.json("state")["turn"] == 4
    demo.play()


def test_set_shows_the_setting_that_it_is_asked_about(game):
    [changed] = game.json("set", "messages", "turn")["settings"]
    assert changed["value"] == "turn" and game.json("set", "messages")["settings"] == [changed]
    assert changed in game.json("set")["settings"][:-1]
    assert "no setting" in game.refused("set", "mesages")
