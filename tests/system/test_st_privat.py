"""St Privat by mail."""

import re

from harness import Home

CANROBERT = "canrobert@french.example"
PRINCE = "prince@prussians.example"


def test_st_privat_is_played_to_its_end_on_orders_to_divisions(tmp_path):
    home = Home(tmp_path / "home")
    home.run("init", "--address", "umpire@game.example")
    home.run("new", "privat", "--scenario", "st-privat-1870", "--seed", "1870")
    home.run("join", CANROBERT, "--side", "french", "--name", "Canrobert")
    home.run("join", PRINCE, "--side", "prussians", "--name", "The Prince")
    home.run("start")
    home.serve()

    answer = home.ask(PRINCE, "1st Guard Division charge Ste-Marie\n\ndiversion at 1630\n\n"
                              "Guard Artillery fire at St Privat\n\n"
                              "23rd Division charge Roncourt\n\nGuard Battery A lie down").words
    assert re.search(r"would charge Ste-Marie \(0516\) at \d+ against 4", answer), answer
    assert "would fire on St Privat" in answer
    assert "Only infantry can lie down" in answer
    assert "Accepted" in home.ask(CANROBERT, "VI Corps lie down\n\n"
                                             "94th Ligne rally on Roncourt").words

    story = ""
    for _ in range(14):
        story += "".join(mail.words for mail in home.play() if mail.to == PRINCE)
    assert "We took Ste-Marie" in story and "reached the field" in story
    assert re.search(r"Victory points: France \d+, Prussia \d+", story)
    assert "The campaign is over" in story
    home.run("end")
    home.run("export", tmp_path / "record.json")
    assert "replay exactly" in home.run("verify", tmp_path / "record.json").stdout
