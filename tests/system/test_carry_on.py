"""Turns that run together on standing orders, until something needs a general."""

import pytest

from harness import REFEREE, Home

BLUE = "blue@allies.example"
RED = "red@germans.example"
ATTACK = "turn 3: VII Corps attack Vire"


def campaign(path, *settings):
    home = Home(path)
    home.run("init", "--address", "umpire@game.example")
    home.run("new", "run", "--scenario", "crossroads", "--seed", "run")
    home.run("join", BLUE, "--side", "allies")
    home.run("join", RED, "--side", "germans")
    home.run("join", REFEREE, "--umpire")
    home.run("set", "publish", *(settings or ["now"]))
    home.run("set", "reports", "plain")
    home.run("start")
    home.serve()
    return home


@pytest.fixture
def home(tmp_path):
    return campaign(tmp_path / "home")


def reports(mails, address):
    return [mail for mail in mails if mail.to == address and mail.state is not None]


def where(home):
    state = home.json("state")
    return state["turn"], state["phase"]


def both(home, blue, red):
    home.reply(BLUE, blue)
    home.reply(RED, red)
    return home.serve()


def test_one_report_tells_of_all_the_turns_that_ran(home, tmp_path):
    orders = "4th Armored to Granville\n\nturn 2: 6th Armored to Granville\n\n"
    plain = home.copy("plain")
    plain.ask(BLUE, orders)
    each = [reports(plain.play(), BLUE)[0] for _ in range(3)]

    assert "to the end of turn 3" in home.ask(BLUE, "carry on for 3 turns\n\n" + orders).words
    assert where(home) == (1, "open")
    home.reply(RED, "carry on until turn 4")
    mails = home.serve()
    assert where(home) == (4, "open") and home.json("state") == plain.json("state")
    [report] = reports(mails, BLUE)
    assert len(reports(mails, RED)) == 1
    assert len([mail for mail in mails if mail.to == REFEREE]) == 1
    assert "every turn from turn 1 on" in report.words
    for single in each[:2]:
        told = single.full.split("What happened\n-------------\n")[1].split("\n\n")[0]
        assert "Armored" in told and " ".join(told.split()) in report.words
    home.reply(BLUE, "resend")
    assert "While you carried on" in reports(home.serve(), BLUE)[0].words
    assert "While you carried on" not in reports(home.play(), BLUE)[0].words

    home.assert_replays()


def test_a_battle_stops_those_who_fight_it(home):
    mails = both(home, "carry on until needed\n\n" + ATTACK, "run 9 turns")
    assert where(home) == (4, "open")
    for general in (BLUE, RED):
        [report] = reports(mails, general)
        assert "at Vire" in report.words and "Turn 2: " in report.words


def test_he_hears_nothing_of_what_needs_only_his_enemy(home):
    """Whether the enemy carries on, or is called back each turn, his own mail is the same."""
    home.ask(BLUE, "carry on for 3 turns")
    busy = home.copy("busy")
    before = len(home.sent(BLUE))
    home.reply(RED, "carry on for 3 turns")
    home.serve()
    busy.run("override", "every turn: note germans: Report!", "--why", "test")
    for _ in range(3):
        busy.reply(RED, "carry on for 3 turns")
        assert len(reports(busy.serve(), RED)) == 1
    [quiet], [noisy] = home.sent(BLUE)[before:], busy.sent(BLUE)[before:]
    assert quiet.raw == noisy.raw


def test_the_turn_waits_for_one_who_is_needed_and_the_other_can_stop(home):
    home.run("override", "turn 2: note germans: Report!", "--why", "test")
    mails = both(home, "carry on for 6 turns", "carry on for 6 turns")
    assert where(home) == (3, "open")
    assert reports(mails, BLUE) == [] and "Report!" in reports(mails, RED)[0].words
    assert "Play has moved on to turn 3" in home.ask(BLUE, "orders").words
    home.reply(BLUE, "not ready")
    [report] = reports(home.serve(), BLUE)
    assert "Turn 2 report" in report["Subject"] and "Turn 1: " in report.words
    home.ask(RED, "carry on for 2 turns")
    assert where(home) == (3, "open")
    assert "While you carried on" not in reports(home.play(), BLUE)[0].words


def test_he_is_neither_reminded_nor_relieved(home):
    home.run("set", "too-silent", "never")
    home.run("schedule", "daily", "20:00", "UTC")
    home.serve()
    home.ask(BLUE, "carry on for 5 turns")
    mails = []
    for now in ("02T13", "02T20", "03T13", "03T20"):
        home.now = f"2030-03-{now}:00:00Z"
        mails += home.serve()
    # The enemy was reminded and then relieved, and so the rest ran at once.
    assert where(home) == (6, "open")
    assert [mail["Subject"][:19] for mail in mails if mail.to == BLUE] == ["[run] Turn 5 report"]
    assert len([mail for mail in mails if mail.to == RED and mail.state is None]) == 3


def test_only_the_umpire_publishes_where_he_has_chosen_to(tmp_path):
    home = campaign(tmp_path / "home", "umpire")
    both(home, "carry on for 3 turns", "carry on for 3 turns")
    assert where(home) == (1, "review")
    home.run("publish")
    assert {mail.to for mail in home.serve()} == {REFEREE}
    assert where(home) == (2, "review")


def test_prose_keeps_the_umpires_time_for_review(tmp_path):
    home = campaign(tmp_path / "home", "6h")
    both(home, "carry on for 4 turns\n\nturn 2: Can the mayor lend us lorries?", "run 4 turns")
    assert where(home) == (2, "review")


def test_the_umpire_runs_quiet_turns_by_mail_and_can_go_back(tmp_path):
    home = campaign(tmp_path / "home", "umpire")
    home.ask(BLUE, ATTACK)
    home.run("close")
    home.reply(REFEREE, "publish", home.serve()[-1])
    home.serve()
    home.reply(REFEREE, "run 8", home.sent(REFEREE)[-1])
    mails = home.serve()
    assert {mail.to for mail in mails} == {REFEREE} and where(home) == (3, "review")
    assert any("Quiet turns published: 1" in mail.words for mail in mails)
    home.run("rollback", "2", "--why", "second thoughts")
    home.run("publish")
    home.run("run", "1")
    home.run("publish")
    mails = home.serve()
    for general in (BLUE, RED):
        [report] = reports(mails, general)
        assert "Turn 3 report" in report["Subject"] and "from turn 2 on" in report.words
    assert home.json("run", "3")["published"] == 2


@pytest.mark.parametrize("text, cause", [
    ("carry on until turn 1", "This is turn 1"), ("run 0 turns", "This is turn 1"),
    ("carry on until 16:30", "No turn to come begins at 16:30")])
def test_a_span_that_is_none_is_refused(home, text, cause):
    [line] = home.order(BLUE, text)
    assert line["status"] == "refused" and cause in line["message"]


def test_a_sign_off_or_a_check_starts_nothing(home):
    both(home, "VII Corps hold\n\nCarry on!", "carry on until needed")
    home.ask(BLUE, "check carry on for 3 turns")
    assert where(home) == (1, "open")
