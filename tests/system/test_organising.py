"""An organiser who has only his mail, and what "status" tells whom."""

import pytest

from harness import BRADLEY, COLLINS, KLUGE, PATTON, REFEREE, compose

HODGES = "hodges@allies.example"
GUEST = "guest@club.example"


@pytest.fixture
def tell(game):
    """Sends the umpire's reply to his invitation. Returns all the mail that comes of it."""
    game.run("invite", REFEREE, "--umpire")
    [invitation] = game.serve()
    game.reply(REFEREE, "yes", invitation)
    game.serve()

    def send(text):
        game.reply(REFEREE, text, invitation)
        return game.serve()
    return send


def posts(game):
    return {person["name"]: person["post"] for person in game.json("people")["people"]}


def test_people_come_and_go_by_mail(game, tell):
    game.run("set", "sign-up", "open")
    game.drop(compose(GUEST, "join"))
    mails = tell(f"Replace Patton with {HODGES}<mailto:{HODGES}> —name “Pat O'Hodges”.\n"
                 f"approve {GUEST} --side germans --command LXXXIV Corps\n"
                 f"deputy {KLUGE} model@germans.example --invite\n"
                 "split Bradley ridgway@allies.example --command \"82nd Airborne Division\"\n"
                 "observe press@club.example --delay 2\n"
                 "leave Collins\n"
                 f"person {BRADLEY} --name Omar\n")
    assert "Not done" not in mails[-1].words and "His troops pass to Bradley" in mails[-1].words
    assert posts(game) == {
        "Omar": "allies, commander-in-chief", "Pat O'Hodges": "allies, VIII Corps",
        "Kluge": "germans, commander-in-chief", "Referee": "umpire",
        "Guest": "germans, LXXXIV Corps", "Model": "invited (germans, deputy of Kluge)",
        "Ridgway": "allies, 82nd Airborne Division", "Press": "observer of all sides, 2 turns late"}
    assert {HODGES, GUEST} <= {mail.to for mail in mails if mail.state is not None}
    assert "taken by Omar" in tell("seats 4")[0].words


def test_a_faulty_line_changes_nobody(game, tell):
    before = posts(game)
    for line, cause in [("replace Patton", "newcomer's address"),
                        (f"join {GUEST}", "give one of --side"),
                        (f"join {GUEST} --sid allies", "no option --sid"),
                        (f"observe {GUEST} --delay soon", "not a whole number"),
                        (f"decline {PATTON}", "has not asked to join")]:
        [answer] = tell(line)
        assert cause in answer.words
    game.ask(BRADLEY, f"replace Patton {GUEST}")
    assert posts(game) == before


def test_an_umpire_is_told_only_of_campaigns_that_he_umpires(game, tell):
    game.order(PATTON, "ready")
    game.sql("UPDATE person SET bounce = 'mailbox full' WHERE name = 'Collins'")
    for name, options in [("second", ["--umpire"]), ("third", ["--side", "allies"])]:
        game.run("new", name, "--scenario", "crossroads")
        game.run("--campaign", name, "join", REFEREE, *options)
    words = tell("status")[0].words
    assert "Patton: ready" in words and "Kluge: silent" in words
    assert "Mail to him fails: mailbox full" in words
    assert "second" in words and "third" not in words
    assert "third" in game.run("status").stdout


def test_a_general_is_told_only_of_his_own_side(game):
    game.order(PATTON, "ready")
    twin = game.copy("twin")
    twin.order(KLUGE, "ready")
    answer = game.ask(COLLINS, "status")
    assert "VIII Corps: ready" in answer.words and "commander-in-chief: silent" in answer.words
    assert "Kluge" not in answer.words and twin.ask(COLLINS, "status").text == answer.text
