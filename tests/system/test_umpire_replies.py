"""Whatever mail an umpire answers, what it told him to write works, and he is told what follows."""

import re

import pytest

from harness import BRADLEY, COLLINS, KLUGE, PATTON, REFEREE


def say(game, text, answering=None):
    """Returns the answer, and all else that the mail caused."""
    game.reply(REFEREE, text, answering or game.sent(REFEREE)[-1])
    mails = game.serve()
    answer = next(mail for mail in mails if "What came of your mail" in mail.text)
    return answer, [mail for mail in mails if mail is not answer]


@pytest.fixture
def draft(game):
    """A draft that publishes itself at 18:00, for which only Kluge has not written."""
    game.run("join", REFEREE, "--umpire")
    game.run("set", "publish", "6h")
    for general in (BRADLEY, PATTON):
        game.order(general, "ready")
    game.order(COLLINS, "3rd Armored attack Vire")
    game.run("close")
    game.serve()
    return game


def test_a_draft_that_waits_says_so_and_is_published_from_the_notice(game):
    game.run("join", REFEREE, "--umpire")
    game.run("set", "publish", "6h")
    game.run("close")
    assert "will not be published by itself. Too many generals" in game.serve()[-1].words
    game.now = "2030-03-01T18:00Z"
    [notice] = game.serve()
    assert "Turn 1 is published" in say(game, "publish", notice)[0].words


def test_a_changed_draft_refuses_only_the_lines_that_depend_on_it(draft):
    review = draft.sent(REFEREE)[-1]
    draft.ask(KLUGE, "275th march to Mortain\n\nto umpire: May I?")
    draft.run("override", "strike 1", "--why", "a test")
    answer, _ = say(draft, "admit 1\nnote all: Rain.\n\npublish\nreply 1: Yes.", review)
    assert "Orders taken: 1" in answer.words and "on its way to Kluge" in answer.words
    assert "[publish] ! Not done. The draft has changed" in answer.words
    assert "Turn 1 is published" in say(draft, "publish", answer)[0].words


def test_a_late_generals_message_shows_his_held_orders(draft):
    draft.ask(KLUGE, "275th march to Mortain\n2nd Panzer march to Atlantis\n\n"
                     "to umpire: sorry I am late, please let this in")
    notice = draft.sent(REFEREE)[-1]
    assert "275th march to Mortain" in notice.words and '"admit 1"' in notice.words
    draft.now = "2030-03-01T19:00Z"
    answer, _ = say(draft, "reply 1: All right.", notice)
    assert re.search("will be published at [^.]*19:15", answer.words)
    assert "Held mail 1 (late) of Kluge" in answer.words
    answer, others = say(draft, "admit 1\npublish", notice)
    assert 'Refused: "2nd Panzer march to Atlantis"' in answer.words
    assert "Turn 1 is published" in answer.words and REFEREE not in {mail.to for mail in others}


def test_a_reply_is_sent_whole_or_not_at_all(draft):
    draft.ask(KLUGE, "to umpire: Where is Hausser?")
    for doubtful in ("Leave Patton", "Hide in the woods because he is near."):
        answer, others = say(draft, "reply 1: At Mortain.\n\n" + doubtful)
        assert "Nothing was sent" in answer.words and others == []
    answer, others = say(draft, "reply 1: At Mortain.\nStop worrying.\n\nOK\n\n"
                                "Close the gap if you can.\n\nThanks\n\npublish")
    told = next(mail for mail in others if "answers you" in mail["Subject"]).words.replace("| ", "")
    assert "At Mortain. Stop worrying. OK Close the gap if you can. You wrote" in told
    assert "Turn 1 is published" in answer.words


@pytest.mark.parametrize("text, rulings", [
    ("Note all: “Welcome.”\n\nNote allies: “Guides are offered.”\n\n"
     "Set weather storm because I said so", 3),
    ("Note germans: Hold on.\n\nNote allies: Press on.", 2),
    ("Note allies: Good progress.\n\nPoor Kluge, his reserves are far away.\n\npublish", 0),
    ("Note allies: “Good progress.\n\nKeep it up.”", 1),
    ("Note germans: Hold on.\n\nNote this: it rains.", 0)])
def test_a_note_ends_at_its_quotes_or_at_another(draft, text, rulings):
    answer, _ = say(draft, text)
    assert len(draft.json("rulings")["rulings"]) == rulings, answer.text
    assert ("Nothing was sent" in answer.words) == (rulings == 0)


@pytest.mark.parametrize("line", ["Extend by 2 hours please", "Set weather storm"])
def test_a_likely_command_under_a_message_is_asked_about(draft, line):
    answer, others = say(draft, "To Kluge: Hello.\n\n" + line)
    assert "Nothing was sent" in answer.words and others == []


def test_chat_is_passed_over_unless_it_may_hold_a_command_back(draft):
    for doubtful in ("Do not do this yet.", "Plcae 2nd Panzer at Vire because it is there."):
        assert "Not tried" in say(draft, doubtful + "\n\npublish")[0].words
    answer, _ = say(draft, "Morning! Lovely weather here.\n\nClose call yesterday!\n\n"
                           "publish\n\nCheers,\nSam")
    assert "Turn 1 is published" in answer.words and "Not done" not in answer.words
    assert answer.words.count("I passed over it") == 3


def test_ending_in_review_says_that_the_draft_is_dropped(draft):
    assert "draft of turn 1 is left unpublished" in say(draft, "End")[0].words


@pytest.mark.parametrize("line", ["Please publish.", "Publish please", "OK, publish it."])
def test_a_polite_command_is_no_part_of_the_note_above(draft, line):
    answer, others = say(draft, "Note germans: Hold on.\n\n" + line)
    report = next(mail for mail in others if mail.to == KLUGE)
    assert "Hold on." in report.words and line not in report.words
    assert "Turn 1 is published" in answer.words


def test_each_question_comes_with_the_line_that_answers_it(home):
    home.run("new", "c", "--scenario", "waterloo-1815", "--seed", "1815")
    home.run("join", "duke@british.example", "--side", "anglo-allied")
    home.run("join", REFEREE, "--umpire")
    home.run("set", "publish", "6h")
    home.run("start")
    home.order("duke@british.example", "Reserve requisition wagons\n\nHeavy Cavalry forage")
    home.run("close")
    review = home.serve()[-1]
    assert "reply publish" not in review.words
    first, second = re.findall(r"answer \S+:", review.words)
    answer, _ = say(home, first + " There are none.\n\nTry Ghent.")
    assert re.findall(r"(answer \S+:) TEXT", answer.words) == [second]
    home.now = "2030-03-02T12:00Z"
    [notice] = home.serve()
    assert second != first and second in notice.words
    answer, others = say(home, second + ' "Nothing, because it rains."\n\npublish', notice)
    assert "There are none. Try Ghent." in others[0].words
    assert "Nothing, because it rains." in others[0].words


def test_a_command_in_doubt_is_kept_out_of_the_reason(draft):
    answer, _ = say(draft, 'note allies: "They find a few chickens in a barn." because why ever'
                           "\ndiscard 6")
    assert '"discard 6" was not run' in answer.words
    assert [ruling["reason"] for ruling in draft.json("rulings")["rulings"]] == ["why ever"]


def test_a_polite_request_is_a_command_or_is_called_none(draft):
    say(draft, "publish")
    draft.run("deadline", "2030-03-05 12:00")
    answer, _ = say(draft, "Please extend the deadline by 24 hours.")
    assert "6 Mar 2030, 12:00" in answer.words
    assert "This is no command" in say(draft, "They need more time.")[0].words


def test_a_message_to_no_umpire_is_not_said_to_be_passed_on(game):
    answer = game.ask(KLUGE, "to umpire: Is anyone there?")
    assert "no umpire has joined" in answer.words and "passed on" not in answer.words


def test_after_a_rollback_the_review_says_to_publish_before_admitting(draft):
    draft.run("publish")
    draft.order(KLUGE, "275th march to Mortain")
    draft.run("rollback", "1", "--why", "a test")
    draft.serve()
    review = draft.sent(REFEREE)[-1].words
    assert "Publish first. When turn 2 is open" in review and "not be published by itself" in review


def test_superseded_turns_do_not_count_as_silence(draft):
    draft.run("publish")
    draft.run("set", "takeover", "2")
    for _ in range(2):
        for general in (BRADLEY, COLLINS, KLUGE):
            draft.order(general, "ready")
        draft.play()
    draft.run("join", "late@germans.example", "--side", "germans", "--command", "LXXXIV Corps")
    draft.run("rollback", "2", "--why", "a test")
    review = draft.json("review")
    assert review["relieved"] == []
    assert [(each["name"], each["missed"]) for each in review["silent"]] == [("Patton", 1)]


def test_a_review_that_is_put_off_holds_the_turn_only_so_long(draft):
    draft.sql("UPDATE outbox SET state = 'queued', sent = NULL, not_before = queued + 86400 "
              "WHERE kind = 'alert'")
    for now, phase in (("2030-03-01T18:01Z", "review"), ("2030-03-02T00:01Z", "open")):
        draft.now = now
        draft.serve()
        assert draft.json("state")["phase"] == phase
