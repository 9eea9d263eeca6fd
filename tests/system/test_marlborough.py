"""Marlborough's campaigns by mail: the year 1702."""

import json
import re
from pathlib import Path

from harness import Home

DUKE = "duke@allied.example"
KING = "louis@french.example"
SCENARIO = Path(__file__).parents[2] / "scenarios" / "marlborough-1702.json"


def test_1702_is_played_to_its_end_by_mail(tmp_path):
    home = Home(tmp_path / "home")
    home.run("init", "--address", "umpire@game.example")
    home.run("new", "flanders", "--scenario", "marlborough-1702", "--seed", "1702")
    home.run("join", DUKE, "--side", "allies", "--name", "John")
    home.run("join", KING, "--side", "french", "--name", "Louis")
    home.run("start")
    reports = {mail.to: mail for mail in home.serve()}
    assert "Flanders Train" not in reports[DUKE].words
    answer = home.ask(DUKE, "Athlone detach 5 SP\nMarlborough attack Geldern")
    assert "marches is 83%" in answer.words and "you have 50 SP" in answer.words

    story = ""
    for turn in range(16):
        if turn in (0, 3, 6):  # standing orders carry the other turns
            home.reply(DUKE, "advice", reports[DUKE])
            advice, = home.serve()
            orders = re.findall(r"\w.* (?:hold|(?:march to|attack|besiege|open magazine) .*)$",
                                advice.text.split("Your standing orders")[0], re.MULTILINE)
            home.reply(DUKE, "\n".join(orders), advice)
            answer, = home.serve()
            assert "Accepted" in answer.text and "Refused" not in answer.text
        reports = {mail.to: mail for mail in home.play() if mail.state is not None}
        story += reports[KING].words

    assert "The siege of" in story and "fell to the Allies" in story
    assert re.search(r"Years won: Allies \d, French \d", reports[KING].words)
    assert "The year's accounts: income" in reports[DUKE].words
    home.run("end")
    home.run("export", tmp_path / "record.json")
    assert "replay exactly" in home.run("verify", tmp_path / "record.json").stdout


def test_c27_c28_c29_c32_the_values_and_the_french_set_up():
    scenario = json.loads(SCENARIO.read_text(encoding="utf-8"))
    for side, key, total in ("french", "worth_to_france", 160), ("allies", "worth_to_allies", 200):
        towns = [scenario["towns"][name] for name in scenario["control"][side]]
        assert sum(town.get(key, 0) for town in towns) == total
    assert sum(unit.get("sp", 0) for unit in scenario["units"] if unit["side"] == "french") == 78
