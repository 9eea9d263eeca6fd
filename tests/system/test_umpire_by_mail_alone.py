"""An umpire who has only his mail misses nothing, and can copy every answer that he is offered."""

import re

import pytest

from frozen import HOMES, general, thaw
from harness import BRADLEY, COLLINS, KLUGE, PATTON, REFEREE
from test_story import end, files_of
from test_umpire_replies import say
from test_waterloo import BLUCHER, NEY, WELLINGTON, belgium  # noqa: F401

OWN_WORDS = {"TEXT": "It is so.", "ORDERS": "4th Infantry hold", "REASON": "he said so"}


@pytest.fixture
def umpired(game):
    game.run("join", REFEREE, "--umpire")
    game.serve()
    return game


def close(home):
    home.run("close")
    return [mail for mail in home.serve() if mail.to == REFEREE][-1]


def offered(mail):
    """For each numbered item, the answers in quotes, with his own words for the capitals."""
    items = re.split(r"^! \d+\. ", mail.text.split("This draft ")[0], flags=re.MULTILINE)[1:]
    pattern = r'"((?:answer|battle|withdraw|yes|no|adopt|admit|discard|pass|stop|reply|dismiss' \
              r'|prose|note) [^"]+)"'
    return [[re.sub("|".join(OWN_WORDS), lambda word: OWN_WORDS[word[0]], answer)
             for answer in re.findall(pattern, " ".join(item.split()))] for item in items]


def test_he_has_a_mail_to_reply_to_from_the_start(home, umpired):
    home.run("new", "c", "--scenario", "crossroads")
    home.run("join", REFEREE, "--umpire")
    assert home.serve() == []
    home.run("start")
    home.serve()
    for campaign in (home, umpired):
        [welcome] = campaign.sent(REFEREE)
        assert "You are to be an umpire" in welcome.words and "close ends" in welcome.words
        answer, _ = say(campaign, "status\norders\nclose", welcome)
        assert "Not " not in answer.words and campaign.json("state")["phase"] == "review"


def test_publish_stops_once_for_orders_that_came_after_the_review(umpired):
    review = close(umpired)
    umpired.reply(KLUGE, "275th march to Mortain")
    umpired.reply(KLUGE, "2nd Panzer march to Mayenne")
    [notice] = [mail for mail in umpired.serve() if mail.to == REFEREE]
    assert "275th march to Mortain" in notice.words and '"admit 1"' in notice.words
    umpired.copy("shell").run("publish")

    assert offered(say(umpired, "publish", notice)[0]) == [["admit 2", "discard 2"]]
    answer, _ = say(umpired, "publish", review)
    assert offered(answer) == [["admit 1", "discard 1"], ["admit 2", "discard 2"]]
    assert "2nd Panzer march" in answer.words and umpired.json("state")["phase"] == "review"
    assert "Turn 1 is published" in say(umpired, "publish", answer)[0].words


def test_every_answer_works_as_it_is_shown(umpired):
    umpired.run("set", "enemy-messages", "umpire")
    umpired.order(PATTON, "6th Armored hold. If it looks promising, march to Granville")
    umpired.order(BRADLEY, "4th march to Avranches")
    umpired.order(COLLINS, "3rd Armored attack Vire\n\nIs the bridge up?")
    umpired.order(KLUGE, "to umpire: May I go home?\n\nto enemy: Go home.")
    close(umpired)
    for result in ("draw", "attacker wins"):
        umpired.run("override", f"battle at Vire: {result}", "--why", "a test")
    umpired.ask(KLUGE, "275th march to Mortain")
    _, [review] = say(umpired, "review")
    items = offered(review)
    assert [need["kind"] for need in umpired.json("review")["needs"]] == [
        "rulings", "plan_questions", "proposals", "held", "messages", "messages", "prose"]
    assert [len(answers) for answers in items] == [1, 2, 2, 2, 2, 2, 2]
    for choice in (0, -1):
        home = umpired.copy(f"choice{choice}")
        answer, _ = say(home, "\n".join(answers[choice] for answers in items), review)
        assert not re.search("Not done|Not tried|not run|no command", answer.words), answer.text
        assert home.json("review")["needs"] == []


def test_only_a_general_who_was_awaited_and_did_not_write_is_silent(umpired):
    umpired.ask(PATTON, "4th Armored march to Atlantis")
    umpired.run("staff", "--side", "germans")
    review = close(umpired)
    assert "Patton (allies) wrote, but none of it became an order" in review.words
    assert "march to Atlantis" in review.words and "(2 of 3)" in review.words
    assert {each["name"] for each in umpired.json("review")["silent"]} == {"Bradley", "Collins"}


def test_the_story_tells_rulings_in_words(umpired):
    umpired.order(PATTON, "6th Armored hold. If it looks promising, march to Granville")
    umpired.order(COLLINS, "Is the bridge up?")
    say(umpired, "yes 1\nprose 1: 4th Infantry hold because he is wary\nnote all: Rain.\n\npublish",
        close(umpired))
    mail = end(umpired)
    assert "A plan asked whether it looks promising. Answer: yes" in mail.words
    assert 'Collins wrote "Is the bridge up?". It was taken to mean: 4th Infantry' in mail.words
    assert re.findall("Because: (.*)", mail.text) == ["he is wary"]
    assert "At the end everyone can read it" in umpired.sent(KLUGE)[0].words


def test_the_story_knows_allies_and_lost_couriers(belgium):  # noqa: F811
    belgium.order(NEY, "to Napoleon: Send the Guard.")
    belgium.order(BLUCHER, "to Wellington: I stand at Ligny.")
    belgium.order(WELLINGTON, "Reserve requisition wagons")
    belgium.run("close")
    [question] = belgium.json("review")["questions"]
    belgium.run("override", f"answer {question['question_key']}: Forty.")
    ruled = belgium.json("override", "set Prussians destroyed 90000", "--why", "a test")
    assert any("enemy strength destroyed 90" in change for change in ruled["changes"])
    belgium.run("publish")
    belgium.play()
    mail = end(belgium)
    text = " ".join(files_of(mail)["after-action.txt"].split())
    assert "Victory: Prussians and Anglo-Allies." in mail.words
    assert 'what came of "Reserve requisition wagons". Answer: Forty.' in mail.words
    assert "Send the Guard. It reached Napoleon in turn 2." in text
    assert "I stand at Ligny. It never arrived." in text
    enemies = text.split("as the Prussians knew him")[1].split("Turn 2")[0].split("The enemy")[0]
    assert "Napoleon" in enemies and "Wellington" not in enemies


def test_messages_stay_private_where_the_generals_were_never_warned(tmp_path):
    home, _ = thaw(HOMES / "format-1" / "normandy.tar.xz", tmp_path)
    if home.json("state")["phase"] == "review":
        home.run("publish")
    home.order(general("allies"), "to enemy: Between ourselves.")
    assert any("Between ourselves" in mail.words for mail in home.play())
    home.run("end")
    home.run("export", tmp_path / "story.txt", "--after-action")
    story = (tmp_path / "story.txt").read_text()
    assert "mayor offers guides" in story and "Between ourselves" not in story
