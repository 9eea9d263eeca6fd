"""Marlborough's campaigns by mail: a year, the war, the solitaire French, the table, the desk."""

import json
import re

import pytest

from harness import REFEREE, ROOT, Home
from webclient import Visitor, served

DUKE = "duke@allied.example"
KING = "louis@french.example"
SIDES = {DUKE: "allies", KING: "french"}
YEAR = json.loads((ROOT / "scenarios/marlborough-1702.json").read_text(encoding="utf-8"))


def begin(tmp_path, *generals, scenario="marlborough-1702", **changes):
    home = Home(tmp_path / "home")
    if changes:
        scenario = tmp_path / "changed.json"
        scenario.write_text(json.dumps(YEAR | changes))
    home.run("init", "--address", "umpire@game.example")
    home.run("new", "flanders", "--scenario", scenario, "--seed", "1702")
    for general in generals:
        home.run("join", general, "--side", SIDES[general])
    home.run("start")
    home.reports = {mail.to: mail for mail in home.serve()}
    return home


def play(home):
    home.reports = {mail.to: mail for mail in home.play() if mail.state is not None}
    return home.reports[DUKE].words


def follow_advice(home):
    """Each general asks his staff, and mails back its orders."""
    for general, report in home.reports.items():
        home.reply(general, "advice", report)
    advices = home.serve()
    for advice in advices:
        draft = advice.text.split("Your standing orders")[0]
        orders = re.findall(r"^  ((?:\d\w\w |Bavarian |form |winter ).*)$", draft, re.MULTILINE)
        assert orders, advice.text
        home.reply(advice.to, "\n".join(orders), advice)
    for answer in home.serve():
        assert "Accepted" in answer.text and "Refused" not in answer.text, answer.text


def assert_replays(home):
    home.run("end")
    home.run("export", home.path / "record.json")
    assert "replay exactly" in home.run("verify", home.path / "record.json").stdout


@pytest.mark.full
def test_1702_is_played_to_its_end_by_mail(tmp_path):
    home = begin(tmp_path, DUKE, KING)
    assert "French Train" not in home.reports[DUKE].words
    answer = home.ask(DUKE, "Athlone detach 5 SP\nMarlborough attack Geldern")
    assert "marches is 83%" in answer.words and "you have 50 SP" in answer.words
    story = ""
    for turn in range(16):
        if turn % 2 == 0 and turn < 12:  # standing orders carry the other turns
            follow_advice(home)
        story += play(home)
    assert "fell to the Allies" in story and "no longer neutral" in story
    assert "solitaire" not in story
    for report in home.reports.values():
        assert "Victory in 1702" in report.words and "Strengths, with this year's" in report.words
        assert re.search(r"Years won: Allies \d, French \d", report.words)
    assert_replays(home)


@pytest.mark.full
def test_c1_years_chain_into_the_war(tmp_path):
    home = begin(tmp_path, DUKE, KING, start="1702-11-01", turns=99, last_year=1703)
    home.ask(DUKE, "winter quarters")
    home.ask(KING, "winter quarters")
    december = play(home)
    assert "from early November 1702 to late December 1702" in december
    assert "Victory in 1702" in december and "Maintain and build for 1703, before" in december
    answer = home.ask(DUKE, "Marlborough raise 5 SP\n1st Dutch Army commander Overkirk\n"
                            "form Dutch army of 12 SP at Breda under Coehoorn")
    assert "Refused" not in answer.text and "the treasury will hold" in answer.words
    march = play(home)
    assert "1st British Army, Marlborough: 25 SP, up 5" in march
    assert "2nd Dutch Army, Coehoorn: 12 SP, new" in march and "Early April 1703" in march
    assert "Coehoorn: 12 SP" not in home.reports[KING].words
    home.run("autoplay", "--turns", 99)
    home.serve()
    last = home.report(KING).words
    assert "Victory in 1703" in last and re.search(r"Years won: Allies \d, French \d", last)
    assert_replays(home)


def test_a_war_shortened_by_winter_quarters_is_not_won_outright(home, tmp_path):
    scenario = tmp_path / "short.json"
    scenario.write_text(json.dumps(YEAR | {"turns": 41, "last_year": 1703}))
    result = home.json("simulate", "--scenario", scenario, "--runs", "4")
    assert result["median_turns"] < 41 and result["draws"] < 4
    assert [side["wins_outright"] for side in result["sides"]] == [0, 0]


@pytest.mark.full
def test_c32_c36_the_solitaire_french_feint_and_redeploy(tmp_path):
    home = begin(tmp_path, DUKE, start="1702-07-01", turns=99, last_year=1703)
    home.run("staff", "--side", "french")
    story = reviews = ""
    while "Interphase" not in reviews:
        follow_advice(home)
        home.run("close")
        reviews += " ".join(home.run("review", "full").stdout.split())
        home.run("publish")
        home.reports = {mail.to: mail for mail in home.serve()}
        story += home.reports[DUKE].words
    assert "Nobody commands France" in story and "Councils of war" in story
    assert "strategy markers was tested" in reviews and "starts the year at" in reviews
    assert "marker" not in story and "starts the year" not in story
    assert_replays(home)


@pytest.fixture
def battle(tmp_path):
    """Marlborough has orders to attack at Geldern, where the French will stand."""
    units = [unit | {"value": 12} if unit.get("leader") == "Marlborough" else unit
             for unit in YEAR["units"]]
    home = begin(tmp_path, DUKE, KING, units=units)
    home.run("join", REFEREE, "--umpire")
    home.ask(DUKE, "Marlborough attack Geldern")
    home.ask(KING, "1st French Detachment never retreat")
    home.run("close")
    return home


def test_c2_a_battle_is_fought_on_the_table(battle):
    battle.run("override", "table Geldern", "--why", "Club night")
    packs = {mail.to: mail for mail in battle.serve() if "To the table" in mail["Subject"]}
    assert "1st Dutch Army" in packs[DUKE].words and "strength points" in packs[KING].words
    battle.refused("publish")
    for general, pack in packs.items():
        battle.reply(general, "winner: attacker\nattacker loses: 3\ndefender loses: 2", pack)
    battle.serve()
    battle.run("publish")
    battle.serve()
    report = battle.report(KING).words
    assert "The battle of Geldern" in report and "on the table: the defender was routed" in report
    assert [battle.unit(f"1st {nation} Army")["sp"] for nation in ("British", "Dutch")] == [19, 33]
    assert_replays(battle)


def test_a_table_result_can_be_typed_into_the_quoted_form(battle):
    battle.run("override", "table Geldern", "--why", "Club night")
    [pack] = [mail for mail in battle.serve() if mail.to == DUKE]
    form = pack.text.replace("  winner:", "  winner: attacker").replace("loses:", "loses: 2")
    answer = battle.ask(DUKE, "".join(f"> {line}\n" for line in form.splitlines()), pack)
    assert "Your result is taken" in answer.words


def test_the_review_tells_a_battle_once(battle):
    assert battle.run("review", "full").stdout.count("The battle of Geldern") == 1


def test_the_desk_shows_the_battle_and_takes_rulings(battle):
    with served(battle):
        desk = Visitor(battle).as_(REFEREE)
        assert "The battle of Geldern" in desk.get("/desk/review").text
        for ruling in "set Baden sp 31", "set French strongpoints 2610", "give Bonn to allies":
            assert desk.post("/desk/override", text=ruling, reason="A test",
                             **desk.read()).status == 200
        stamp = desk.get("/desk/map", turn=1).json()["stamp"]
        assert desk.get("/desk/map.png", turn=1, stamp=stamp).body.startswith(b"\x89PNG")
        assert desk.post("/desk/publish", **desk.read()).status == 200
    battle.serve()
    report = battle.report(DUKE).words
    assert "1st Austrian Army: 31 SP" in report and "strongpoints at 2610" in report
