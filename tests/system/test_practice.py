"""The turn that does not count."""

import json

import pytest

from harness import BRADLEY, KLUGE, ROOT, Home

LE_MANS = "2405"  # who holds a place at the start is no secret
ORDERS = "VIII Corps march to Avranches\nVII Corps attack Vire"


def begin(path, scenario="crossroads", seed="test", *options):
    home = Home(path)
    home.run("init", "--address", "umpire@game.example")
    home.run("new", "cobra", "--scenario", scenario, "--seed", seed)
    home.run("join", BRADLEY, "--seat", "1")
    home.run("join", KLUGE, "--seat", "2")
    home.run("start", *options)
    return home


def test_it_leaves_the_real_game_as_it_would_have_been(tmp_path):
    game = begin(tmp_path / "practised", "crossroads", "test", "--practice")
    opening = game.json("state")
    assert "does not count" in game.serve()[0].words
    assert "does not count" in game.ask(BRADLEY, ORDERS + "\nturn 2:\nVIII Corps hold").words
    assert "real turn 1 is open" in game.run("close").stdout
    report, briefing = [mail for mail in game.serve() if mail.to == BRADLEY]
    assert "Practice report" in report["Subject"] and "None of this counts" in report.words
    assert report.state["units"] != briefing.state["units"]
    assert "Briefing" in briefing["Subject"] and "practice" not in briefing.words.lower()
    assert game.json("state") == opening and game.queue() == []
    assert "You have none" in game.ask(BRADLEY, "orders").words

    plain = begin(tmp_path / "plain")
    for home in (game, plain):
        home.order(BRADLEY, ORDERS)
        home.run("close")
        home.run("publish")
    assert game.json("state") == plain.json("state") and game.queue() == plain.queue()
    game.run("end")
    game.run("export", tmp_path / "record.json")
    game.run("verify", tmp_path / "record.json")


def test_its_report_does_not_depend_on_what_is_hidden(tmp_path):
    scenario = json.loads((ROOT / "scenarios" / "crossroads.json").read_text())
    first = begin(tmp_path / "first", "crossroads", "test", "--practice")
    seen = {contact["hex"] for contact in first.json("state", "--side", "allies")["contacts"]}
    hidden = {unit["name"] for unit in first.json("state")["units"]
              if unit["side"] == "germans" and unit["hex"] not in seen | {LE_MANS}}
    assert hidden
    scenario["units"] = [unit for unit in scenario["units"] if unit["name"] not in hidden]
    (tmp_path / "thin.json").write_text(json.dumps(scenario))
    second = begin(tmp_path / "second", tmp_path / "thin.json", "test", "--practice")
    reports = []
    for home in (first, second):
        home.order(BRADLEY, ORDERS)
        home.run("close")
        reports += [mail for mail in home.serve()
                    if mail.to == BRADLEY and "Practice report" in mail["Subject"]]
        home.order(BRADLEY, ORDERS)
        home.run("close")
    assert reports[0].text == reports[1].text
    real = [home.json("state", "--draft", "--side", "allies") for home in (first, second)]
    assert real[0]["contacts"] != real[1]["contacts"]


@pytest.mark.parametrize("scenario", sorted(path.stem for path in ROOT.glob("scenarios/*.json")))
@pytest.mark.full
def test_every_shipped_scenario_can_be_practised(tmp_path, scenario):
    game = begin(tmp_path / "home", scenario, "test", "--practice")
    for address in (BRADLEY, KLUGE):
        game.run("staff", "--for", address)
    game.run("close")
    reports = [mail for mail in game.serve() if "Practice report" in mail["Subject"]]
    assert len(reports) == 2 and not any("is over" in mail.words for mail in reports)
    if scenario == "normandy-1944":
        assert "\nBattle" in reports[0].full


def test_a_schedule_runs_on_from_it(home):
    home.run("new", "cobra", "--scenario", "crossroads")
    home.run("join", BRADLEY, "--seat", "1")
    home.run("schedule", "every 2 days")
    assert "No general has Seventh Army" in home.run("start", "--practice").stdout
    home.serve()
    home.now = "2030-03-03T13:00:00Z"
    report, briefing = home.serve()
    assert "Practice report" in report["Subject"] and "5 Mar 2030" in briefing.words
    assert home.json("status")["campaigns"][0]["people"][0]["missed"] == 0
