"""Loops with machines end soon, and a person's mail is not taken for a machine's."""

import itertools

import pytest

from harness import PATTON, REFEREE, compose

ORDER = "4th Armored to Avranches"
QUEUED = ["4th Armored Division march to Avranches (0905)"]
AWAY = "I am away until Monday."
NO_THREAD = {"In_Reply_To": None, "References": None}
NO_KEY = NO_THREAD | {"To": "umpire@game.example"}
WORDS = ["gardening", "sailing", "resting", "painting", "fishing", "cooking", "reading", "skiing"]


def respond(home, mails, write, sender=PATTON, **headers):
    """Answers every mail to the sender, as a machine does. Returns all that they provoke."""
    provoked = []
    numbers = itertools.count(101)
    while mails := [mail for mail in mails if mail.to == sender]:
        for mail in mails:
            home.reply(sender, write(next(numbers)), mail, **headers)
        mails = home.serve()
        provoked += mails
        assert len(provoked) <= 8
    return provoked


def prose(home):
    home.run("close")
    return [line["text"] for line in home.json("review")["prose"]]


def test_an_out_of_office_reply_is_known_by_its_subject(game):
    report = game.report(PATTON)
    subject = "Out of Office: " + report["Subject"]
    assert respond(game, [report], lambda _: AWAY, Subject=subject) == []
    assert QUEUED[0] in game.ask(PATTON, ORDER, Subject=subject).words
    assert prose(game) == []


def test_a_machine_that_repeats_itself_is_read_once_in_a_turn(game):
    _, notice = respond(game, [game.report(PATTON)], lambda _: AWAY)
    assert "look automatic" in notice["Subject"]
    assert respond(game, [game.ask(PATTON, ORDER, notice)], lambda _: AWAY) == []
    assert game.queue() == QUEUED and game.json("held")["held"] == []
    assert prose(game) == [AWAY]


@pytest.mark.parametrize("write, headers", [
    (lambda number: f"Ticket {number} is open.", {}),
    (lambda number: f"I am out {WORDS[number % len(WORDS)]}.", NO_THREAD),
    (lambda number: f"Your reference is {number}.\n\nhelp", {}),
    (lambda number: f"Ticket {number} is open.", NO_KEY),
    (lambda _: "", {}),
], ids=["ticket", "no thread", "a request", "no key", "no words"])
def test_a_loop_ends_whatever_the_machine_writes(game, write, headers):
    game.configure(mails_per_hour=10)
    respond(game, [game.report(PATTON)], write, **headers)
    assert QUEUED[0] in game.ask(PATTON, ORDER).words


def test_an_order_in_a_machines_words_does_not_replace_his_own(game):
    respond(game, [game.report(PATTON)], lambda _: "4th Armored hold")
    respond(game, [game.ask(PATTON, ORDER)], lambda _: "4th Armored hold")
    assert game.queue() == QUEUED


def test_a_loop_with_an_umpires_machine_ends(game):
    game.run("join", REFEREE, "--umpire")
    game.serve()
    game.run("close")
    provoked = respond(game, game.serve(), lambda number: f"Ticket {number} is open.", REFEREE)
    assert "look automatic" in provoked[-1]["Subject"]


def test_a_person_is_answered_however_long_the_exchange(game):
    answer = game.report(PATTON)
    refused = [f"4th Armored to {place}" for place in ("Atlantis", "Narnia", "Mordor", "Utopia")]
    for text in ["orders", "Good morning.", ORDER, *refused, "4th Armored hold", ORDER]:
        answer = game.ask(PATTON, text, answer)
        assert "look automatic" not in answer["Subject"]
    report = game.report(PATTON)
    for _ in range(60):
        game.reply(PATTON, "orders", report)
    assert sum(QUEUED[0] in answer.words for answer in game.serve()) == 60


def test_prose_that_was_held_may_be_sent_again_in_reply_to_the_question(game):
    game.drop(compose(PATTON, AWAY))
    assert AWAY in game.ask(PATTON, AWAY, game.serve()[0]).words
    assert prose(game) == [AWAY]


@pytest.mark.parametrize("header", [{"List_Id": "<club.example>"}, {"Precedence": "bulk"},
                                    {"List_Unsubscribe": "<mailto:leave@allies.example>"}])
def test_his_own_reply_is_taken_despite_a_mark_of_bulk_mail(game, header):
    game.drop(compose(PATTON, "6th Armored hold", **header))
    assert QUEUED[0] in game.ask(PATTON, ORDER, **header).words
    assert game.queue() == QUEUED


def test_prose_that_is_marked_as_bulk_is_held_and_he_is_asked(game):
    query = game.ask(PATTON, "Is the bridge still standing?", Precedence="bulk")
    assert "marked as automatic" in query.words
    assert [mail["reason"] for mail in game.json("held")["held"]] == ["marked as automatic"]
    assert "released" in game.ask(PATTON, "yes", query, Precedence="bulk").words


@pytest.mark.parametrize("sender", ["postmaster", "post_master", "no-reply"])
def test_a_bounce_with_no_report_part_is_known(game, sender):
    text = f"Your message could not be delivered to\n\n<{PATTON}>\n\n550 5.1.1 No such user"
    game.reply(sender + "@allies.example", text, game.report(PATTON), Subject="Notice")
    assert game.serve() == [] and game.json("held")["held"] == []
    assert f"MAIL TO {PATTON} FAILS" in game.run("status").stdout


def test_a_postmaster_may_play(game):
    address = "postmaster@allies.example"
    game.run("person", PATTON, "--add-address", address)
    game.ask(address, ORDER + "\n\n> A mail could not be delivered", game.report(PATTON))
    assert game.queue() == QUEUED


def test_forged_mail_is_never_taken_for_a_loop_of_his(game):
    mails = []
    for _ in range(12):
        game.drop(compose(PATTON, AWAY))
        mails += game.serve()
    assert ["Please confirm" in mail["Subject"] for mail in mails] == [True] * 10
    assert "What is this?" in game.ask(PATTON, "What is this?", mails[-1]).words


def test_a_loop_of_mail_that_is_marked_as_forged_brings_him_no_notice(game):
    game.configure(trusted_authserv_id="mx.game.example")
    provoked = respond(game, [game.report(PATTON)], lambda number: f"Ticket {number} is open.")
    assert provoked and all("Please confirm" in mail["Subject"] for mail in provoked)
