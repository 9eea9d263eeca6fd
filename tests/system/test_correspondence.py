"""What a general can write, and what he is told in return."""

import pytest

from harness import BRADLEY, COLLINS, KLUGE, PATTON, REFEREE, compose

pytestmark = pytest.mark.sanitized
TO_AVRANCHES = "4th Armored Division march to Avranches (0905)"
TO_GRANVILLE = "6th Armored Division march to Granville (0509)"


def quote(text):
    return "\n\nOn Friday, Umpire wrote:\n" + "".join(f"> {line}\n" for line in text.splitlines())


def test_the_acknowledgement_says_back_everything(game):
    answer = game.ask(PATTON, "4th armd to avranches\n6th Armored to Atlantis\nVII Corps hold\n"
                      "Is the bridge still up?", Message_ID="<mine@client.example>")
    for expected in (f"No. 1: {TO_AVRANCHES}", "should reach Avranches (0905)", "Route:",
                     "Line 2: 6th Armored to Atlantis", "Line 3: VII Corps hold",
                     "Is the bridge still up?"):
        assert expected in answer.words
    assert answer["In-Reply-To"] == "<mine@client.example>"
    assert answer["Auto-Submitted"] == "auto-replied"
    assert game.queue() == [TO_AVRANCHES]


def test_an_amended_order_goes_to_the_back_and_a_repeated_one_keeps_its_place(game):
    game.ask(PATTON, "4th Armored to Granville\n6th Armored to Granville")
    assert "In place of your no. 1" in game.ask(PATTON, "4th Armored to Avranches").words
    answer = game.ask(PATTON, "6th Armored to Granville")
    assert f"No. 2: {TO_GRANVILLE}" in answer.words and "keeps its place" in answer.words
    assert game.queue() == [TO_GRANVILLE, TO_AVRANCHES]


@pytest.mark.parametrize("text, left", [
    ("cancel 1", [TO_GRANVILLE]), ("cancel 1, 2", []), ("cancel 6th Armored", [TO_AVRANCHES]),
    ("cancel all", []), ("cancel 3", [TO_AVRANCHES, TO_GRANVILLE]),
    ("check\ncancel all", [TO_AVRANCHES, TO_GRANVILLE]),
    ("cancel all\n4th Armored to Avranches", [TO_AVRANCHES])])
def test_cancel_touches_only_what_it_names(game, text, left):
    game.order(COLLINS, "VII Corps hold")
    game.order(PATTON, "4th Armored to Avranches\n6th Armored to Granville")
    game.ask(PATTON, text)
    assert game.queue()[1:] == left


def test_a_long_march_keeps_its_number_and_can_be_cancelled_next_turn(game):
    game.ask(BRADLEY, "82nd to Avranches")
    game.play()
    assert "No. 1: 82nd Airborne Division march to Avranches (0905) (carried over)" in (
        game.ask(BRADLEY, "orders").words)
    halfway = game.unit("82nd Airborne Division")["hex"]
    game.ask(BRADLEY, "cancel 1")
    game.play()
    assert game.unit("82nd Airborne Division")["hex"] == halfway != "0905"


@pytest.mark.parametrize("later, told, end", [
    ("4th Armored to Granville", "is replaced", "0509"),
    ("VIII Corps to Granville", "should reach Avranches", "0905"),
    ("all of VIII Corps march to Granville", "does not move 4th Armored", "0508")])
def test_where_two_generals_order_one_piece_both_are_told_the_truth(game, later, told, end):
    game.ask(PATTON, "4th Armored to Avranches")
    game.reply(BRADLEY, later)
    mails = {mail.to: mail.words for mail in game.serve()}
    assert mails.keys() == {BRADLEY, PATTON}
    assert "Patton" in mails[BRADLEY] and TO_AVRANCHES in mails[BRADLEY]
    assert "Bradley" in mails[PATTON] and "Granville" in mails[PATTON] and told in mails[PATTON]
    game.play()
    assert game.unit("4th Armored Division")["hex"] == end


def test_check_forecasts_and_queues_nothing(game):
    answer = game.ask(PATTON, "check\n4th Armored to Avranches")
    assert "should reach Avranches" in answer.words and "You have none" in answer.words
    assert game.queue() == []


def test_orders_filed_ahead_run_in_their_turn_behind_fresh_ones(game):
    assert "for turn 2" in game.ask(PATTON, "turn 2:\n4th Armored to Avranches\n"
                                    "8th Infantry to Carentan").words
    game.ask(PATTON, "cancel 2")
    assert game.queue() == []
    game.play()
    game.order(PATTON, "6th Armored to Granville")
    assert game.queue() == [TO_GRANVILLE, TO_AVRANCHES]


def test_ready_shows_to_the_organiser(game):
    game.ask(PATTON, "ready")
    game.ask(KLUGE, "ready")
    game.ask(KLUGE, "not ready")
    assert [person["progress"] for person in game.json("people")["people"]] == [
        "silent", "ready", "silent", "has written"]


def test_help_resend_and_map(game):
    report = next(mail for mail in game.play() if mail.to == PATTON)
    assert "Help" in game.ask(PATTON, "help")["Subject"]
    copy = game.ask(PATTON, "resend")
    assert copy.state == report.state and copy.parts("image/png") == report.parts("image/png")
    [picture] = game.ask(PATTON, "map around Vire").parts("image/png")
    assert picture.startswith(b"\x89PNG") and picture not in report.parts("image/png")


def test_advice_queues_nothing_and_can_be_sent_back_as_orders(game):
    [line] = game.order(PATTON, "advice")
    orders = line["advice"]["orders"]
    assert orders[0] in game.ask(PATTON, "advice").text
    assert game.queue() == []
    assert {line["status"] for line in game.order(PATTON, "\n".join(orders))} == {"accepted"}


@pytest.mark.parametrize("to, readers", [
    ("Collins", {COLLINS}), ("all", {BRADLEY, COLLINS}), ("enemy", {KLUGE}), ("umpire", {REFEREE})])
def test_a_message_reaches_its_readers_alone(game, to, readers):
    game.run("join", REFEREE, "--umpire")
    game.serve()
    game.reply(PATTON, f"to {to}: <b>Dinner</b> at eight")
    relayed = [mail for mail in game.serve() if mail.to != PATTON]
    assert {mail.to for mail in relayed} == readers
    for mail in relayed:
        assert "<b>Dinner</b> at eight" in mail.words and "Patton" in mail["Subject"]
        assert "<b>Dinner" not in mail.parts("text/html")[0]
        assert PATTON.encode() not in mail.raw


def test_a_message_carries_no_address_or_key(game):
    reply_to = game.report(PATTON).reply_to
    key = reply_to.split("+")[1].split("@")[0]
    game.reply(PATTON, f"to enemy: write to {PATTON} or <{reply_to}>, password {key.upper()}, soon")
    [relayed] = [mail for mail in game.serve() if mail.to == KLUGE]
    assert "write to [removed] or <[removed]>, password [removed], soon" in relayed.words


def test_messages_can_wait_for_the_umpire(game):
    game.run("set", "messages", "umpire")
    assert "waits for the umpire" in game.ask(PATTON, "to Collins: first").words
    game.ask(PATTON, "to Collins: second")
    assert len(game.sent(COLLINS)) == 1
    game.run("messages", "stop", "1")
    game.run("messages", "pass", "2")
    [relayed] = game.serve()
    assert relayed.to == COLLINS and "second" in relayed.words
    game.refused("messages", "pass", "1")


def test_messages_can_wait_for_the_turn(game):
    game.run("set", "enemy-messages", "turn")
    game.ask(PATTON, "to enemy: Nuts")
    assert len(game.sent(KLUGE)) == 1
    assert [mail.to for mail in game.play() if "Nuts" in mail.words] == [KLUGE]


def test_our_own_quoted_mail_is_neither_run_nor_suggested(game):
    first = game.ask(PATTON, "4th Armored to Avranches" + quote(game.report(PATTON).text))
    second = game.ask(PATTON, "cancel all" + quote(first.text), first)
    third = game.ask(PATTON, quote(game.report(PATTON).text))
    assert not any("mean these" in mail.words.lower() for mail in (first, second, third))
    assert "Nothing new" in third.words
    assert game.queue() == []


@pytest.mark.parametrize("above", ["", "ready"])
def test_orders_typed_into_the_quoted_form_run(game, above):
    form = game.report(PATTON).text
    line = "6th Armored Division (at Coutances 0505):"
    filled = form.replace(line, line + " march to Granville")
    assert filled != form
    answer = game.ask(PATTON, above + quote(filled))
    assert line + " march to Granville" in answer.words
    assert game.queue() == ["6th Armored Division march to Granville (0509)"]


def test_an_order_typed_into_a_quoted_html_report_is_the_only_line_read(game):
    report = game.report(PATTON)
    line = "6th Armored Division (at Coutances 0505):"
    filled = report.parts("text/html")[0].replace(line, line + " march to Granville")
    message = compose(PATTON, "", report)
    message.set_content(f'<div class="gmail_quote"><blockquote>{filled}</blockquote></div>',
                        subtype="html")
    game.drop(message)
    [answer] = game.serve()
    assert game.queue() == ["6th Armored Division march to Granville (0509)"]
    assert not any(word in answer.words for word in ("Refused", "For the umpire", "mean these"))


def test_an_unreadable_attachment_is_named_and_passed_to_the_umpire(game):
    game.run("join", REFEREE, "--umpire")
    message = compose(PATTON, "4th Armored to Avranches", game.report(PATTON))
    message.add_attachment(b"\xff\xd8", maintype="image", subtype="jpeg", filename="plan.jpg")
    game.drop(message)
    mails = {mail.to: mail for mail in game.serve()}
    assert "plan.jpg" in mails[PATTON].words and game.queue() == [TO_AVRANCHES]
    assert mails[REFEREE].parts("application/octet-stream") == [bytes(message)]
    game.run("close")
    assert "plan.jpg" in game.run("review").stdout


@pytest.mark.parametrize("padding", ["hold on\n" * 3000, "x" * 76 * 360_000], ids=["lines", "size"])
def test_a_mail_past_a_limit_is_refused_whole(game, padding):
    answer = game.ask(PATTON, "4th Armored to Avranches\n" + padding)
    assert "None of your orders has changed" in answer.words
    assert game.queue() == []
