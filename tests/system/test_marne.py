"""The Marne by mail, open and under fog."""

import re

import pytest

from harness import Home

JOFFRE = "joffre@allies.example"
MOLTKE = "moltke@germans.example"


def begin(tmp_path, *options):
    home = Home(tmp_path / "home")
    home.run("init", "--address", "umpire@game.example")
    home.run("new", "marne", "--scenario", "marne-1914", "--seed", "1914", *options)
    home.run("join", JOFFRE, "--side", "allies", "--name", "Joffre")
    home.run("join", MOLTKE, "--side", "germans", "--name", "Moltke")
    home.run("start")
    return home, {mail.to: mail for mail in home.serve()}


@pytest.mark.full
def test_the_marne_is_played_to_its_end_by_mail(tmp_path):
    home, reports = begin(tmp_path)
    story = ""
    while "The campaign is over" not in story:
        home.follow_advice(reports, r"\w.* (?:hold|screen|(?:move to|attack|defend) .*)$", 3)
        reports = {mail.to: mail for mail in home.play() if mail.state is not None}
        story += reports[JOFFRE].words

    assert "The combat die showed" in story and "The event die showed" in story
    assert len(reports) == 2
    for report in reports.values():
        assert re.search(r"The campaign is over\. Victory: (Allies|Germans)\.", report.words)
    home.assert_replays()


def test_an_answer_forecasts_moves_costs_and_chances(tmp_path):
    home, _ = begin(tmp_path)
    answer = home.ask(JOFFRE, "Haig move to 0709\nHaig attack 0708\n\nHaig build a pontoon\n\n"
                              "Foch himself attack 1506").words
    assert "I Corps should be at 0709 this turn" in answer
    assert "It costs 1 command point" in answer
    assert "Foch has no troops that can fight" in answer
    answer = home.ask(JOFFRE, "Haig attack 0708 using reserves").words
    assert "would attack 0708 with 5 against 6" in answer


@pytest.mark.parametrize("fog", ["open", "side"])
def test_fog_hides_what_is_far_away(tmp_path, fog):
    home, _ = begin(tmp_path, "--fog", fog)
    report = home.report(JOFFRE)
    assert "XVIII Corps" in report.words
    assert ("Kluck" in report.words) == (fog == "open")
