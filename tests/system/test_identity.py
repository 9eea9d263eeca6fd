"""Whose a mail is, and what becomes of mail that is doubtful, doubled, automatic or too much."""

import pytest

from harness import BRADLEY, KLUGE, PATTON, REFEREE, compose

pytestmark = pytest.mark.sanitized
ORDER = "4th Armored to Avranches"
QUEUED = ["4th Armored Division march to Avranches (0905)"]
STRANGER = "someone@elsewhere.example"
NO_THREAD = {"In_Reply_To": None, "References": None}


def outcomes(home):
    return [mail["outcome"] for mail in home.json("inbox", "--all")["mail"]]


def send_without_key(home, text):
    home.drop(compose(PATTON, text))
    [query] = home.serve()
    assert query.to == PATTON and "confirm" in query["Subject"]
    return query


@pytest.mark.parametrize("headers", [NO_THREAD, {"To": "umpire@game.example", "References": None}])
def test_either_the_reply_address_or_the_thread_carries_the_key(game, headers):
    game.ask(PATTON, ORDER, **headers)
    assert game.queue() == QUEUED


def test_without_plus_addressing_the_thread_is_enough(game):
    game.configure(plus_addressing="no")
    answer = game.ask(PATTON, "orders")
    assert answer.reply_to == "umpire@game.example"
    game.ask(PATTON, ORDER, answer)
    assert game.queue() == QUEUED


def test_a_forged_from_does_no_harm(game):
    game.ask(PATTON, ORDER)
    game.drop(compose(PATTON, "cancel all\nresend", Reply_To=STRANGER, Cc=STRANGER))
    [query] = game.serve()
    assert query.to == PATTON and query.state is None and STRANGER.encode() not in query.raw
    assert "still held" in game.ask(PATTON, "6th Armored hold", query).words
    assert "discarded" in game.ask(PATTON, "No, that was not me", query).words
    game.ask(PATTON, "yes", query)
    assert game.queue()[0] == QUEUED[0] and game.json("held")["held"] == []


def test_an_enemy_cannot_order_with_his_own_key_in_anothers_name(game):
    game.drop(compose(PATTON, ORDER, game.report(KLUGE)))
    assert [mail.to for mail in game.serve()] == [PATTON]
    assert game.queue() == []


@pytest.mark.parametrize("word, headers", [
    ("yes", {}), ("Yes, that was me.", NO_THREAD), ("", {"To": "umpire@game.example"})])
def test_a_confirmed_mail_takes_its_first_place_in_the_queue(game, word, headers):
    query = send_without_key(game, ORDER)
    game.ask(KLUGE, "2nd Panzer to Mortain")
    assert len(game.queue()) == 1
    assert QUEUED[0] in game.ask(PATTON, word, query, **headers).words
    assert [order["from"] for order in game.json("orders")["orders"]] == [PATTON, KLUGE]


def test_a_confirmed_mail_does_not_undo_a_later_one(game):
    query = send_without_key(game, "4th Armored to Granville")
    game.ask(PATTON, ORDER)
    game.ask(PATTON, "yes", query)
    assert game.queue() == QUEUED


def test_a_mail_confirmed_after_the_close_is_late(game):
    query = send_without_key(game, ORDER)
    game.run("close")
    assert "late" in game.ask(PATTON, "yes", query).words
    [held] = game.json("held")["held"]
    game.run("admit", held["id"])
    assert game.queue() == QUEUED


def test_a_good_key_from_another_address_is_confirmed_at_the_registered_one(game):
    game.drop(compose(STRANGER, ORDER, game.report(PATTON)))
    [query] = game.serve()
    assert query.to == PATTON and STRANGER in query.words and game.queue() == []
    game.ask(PATTON, "yes", query)
    assert game.queue() == QUEUED and game.sent(STRANGER) == []


def test_a_mail_delivered_twice_counts_once(game):
    message = compose(PATTON, ORDER, game.report(PATTON))
    game.drop(message)
    game.reply(PATTON, "cancel all")
    game.drop(b"Received: from a second relay\n" + bytes(message))
    assert len(game.serve()) == 2
    game.run("deliver", stdin=bytes(message))
    assert game.serve() == [] and game.queue() == []
    assert outcomes(game) == ["taken", "taken", "duplicate", "duplicate"]


def test_strangers_and_machines_get_no_answer(game):
    game.drop(compose(STRANGER, "help"))
    game.reply(PATTON, ORDER, Auto_Submitted="auto-replied")
    game.drop(compose(PATTON, ORDER, List_Id="<club.example>"))
    game.drop(b"\x00\xff")
    assert game.serve() == [] and game.queue() == []
    assert outcomes(game) == ["stranger", "auto-reply", "list", "unreadable"]


def test_a_strangers_mail_can_be_taken_in_again_once_he_has_joined(game):
    game.drop(compose(STRANGER, ORDER))
    game.serve()
    game.run("join", STRANGER, "--side", "allies")
    game.run("inbox", "retry", "1")
    game.ask(STRANGER, "yes", game.serve()[-1])
    assert game.queue() == QUEUED


def test_junk_expires_and_orders_never_do(game):
    game.ask(PATTON, ORDER)
    for number in range(505):
        game.drop(compose(STRANGER, f"offer {number}"))
    game.serve()
    assert game.sql("SELECT count(*) FROM raw") == [(501,)]
    game.now = "2030-04-15T12:00:00Z"
    game.drop(compose(STRANGER, "one more"))
    game.serve()
    assert outcomes(game) == ["taken", "stranger"]


def test_a_person_may_have_several_addresses(game):
    phone = "george@phone.example"
    game.run("person", PATTON, "--add-address", phone)
    game.ask(phone, ORDER, game.report(PATTON))
    assert game.queue() == QUEUED
    game.run("person", PATTON, "--main-address", phone, "--remove-address", PATTON)
    readers = {mail.to for mail in game.play()}
    assert phone in readers and PATTON not in readers


def test_an_old_key_stops_working(game):
    game.run("person", PATTON, "--new-key")
    [notice] = game.serve()
    assert "confirm" in game.ask(PATTON, "6th Armored hold")["Subject"]
    game.ask(PATTON, ORDER, notice)
    assert game.queue() == QUEUED


def test_the_providers_word_can_be_required(game):
    game.configure(trusted_authserv_id="mx.game.example")
    verdict = "; dmarc=pass header.from=allies.example"
    for header in (None, "mx.forger.example" + verdict):
        assert "vouch" in game.ask(PATTON, ORDER, Authentication_Results=header).words
    assert game.queue() == []
    game.ask(PATTON, ORDER, Authentication_Results="mx.game.example" + verdict)
    assert game.queue() == QUEUED


@pytest.mark.parametrize("cap, later", [("mails_per_hour", "2030-03-01T13:00:01Z"),
                                        ("replies_per_day", "2030-03-02T12:00:01Z")])
def test_a_cap_warns_once_holds_the_rest_and_lifts(game, cap, later):
    game.configure(**{cap: 3})
    for text in ["orders"] * 3 + [ORDER] * 3:
        game.reply(PATTON, text)
    answers = game.serve()
    assert len(answers) == 4 and "limit of 3" in answers[-1].words
    assert game.queue() == [] and len(game.json("held")["held"]) == 3
    game.ask(BRADLEY, "orders")
    game.run("discard", "1")
    game.now = later
    game.ask(PATTON, ORDER)
    assert game.queue() == QUEUED and len(game.json("held")["held"]) == 2


def test_a_forger_can_neither_flood_a_general_nor_use_up_his_allowance(game):
    game.configure(mails_per_hour=2, replies_per_day=2)
    for number in range(60):
        game.drop(compose(PATTON, f"cancel {number}"))
    assert len(game.serve()) == 10 and len(game.json("held")["held"]) == 50
    game.ask(PATTON, ORDER)
    assert game.queue() == QUEUED


def bounce(mail):
    return (b"Return-Path: <>\nFrom: MAILER-DAEMON@allies.example\nTo: umpire@game.example\n"
            b"Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
            b"--b\n\nIt failed.\n--b\nContent-Type: message/delivery-status\n\n"
            b"Reporting-MTA: dns; allies.example\n\nFinal-Recipient: rfc822; " + mail.to.encode()
            + b"\nAction: failed\nStatus: 5.2.2\nDiagnostic-Code: smtp; 552 mailbox full\n\n"
            b"--b\nContent-Type: message/rfc822\n\n" + mail.raw + b"\n--b--\n")


def test_a_bounce_flags_the_general_until_he_is_heard_from(game):
    game.run("join", REFEREE, "--umpire")
    game.serve()
    briefing = game.report(PATTON)
    game.drop(bounce(briefing))
    game.drop(bounce(briefing))
    [alert] = game.serve()
    assert alert.to == REFEREE and "mailbox full" in alert.words and "Coutances" not in alert.words
    assert f"MAIL TO {PATTON} FAILS" in game.run("status").stdout
    [failed] = game.json("outbox")["mail"]
    game.run("outbox", "retry", failed["id"])
    assert [mail.raw for mail in game.serve()] == [briefing.raw]
    game.ask(PATTON, ORDER)
    assert "FAILS" not in game.run("status").stdout
