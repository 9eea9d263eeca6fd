"""What needs the umpire reaches him, under its author's name, and stays until he deals with it."""

import re

import pytest

from harness import BRADLEY, COLLINS, KLUGE, PATTON, REFEREE

NEWCOMER = "hodges@allies.example"


@pytest.fixture
def umpired(game):
    game.run("join", REFEREE, "--umpire")
    return game


def write(game, address, text):
    """Returns the one mail by which the umpire hears of it."""
    game.reply(address, text)
    [alert] = [mail for mail in game.serve() if mail.to == REFEREE]
    return alert


def unanswered(game):
    return [message["text"] for message in game.json("messages")["messages"]
            if message["unanswered"]]


def attention(game):
    return " ".join(game.run("review").stdout.split("Orders\n---")[0].split())


@pytest.mark.parametrize("text", ["to umpire: Is the bridge up?", "Is the bridge up?"])
def test_a_message_during_review_is_announced_and_stays_until_answered(umpired, text):
    umpired.run("close")
    umpired.serve()
    alert = write(umpired, PATTON, text)
    assert "Is the bridge up?" in alert.words and "reply 1:" in alert.words
    assert attention(umpired).count("Is the bridge up?") == 1
    assert "messages dismiss 1" in attention(umpired)
    umpired.run("publish")
    assert "Messages for you: 1" in umpired.run("status").stdout
    umpired.run("close")
    assert re.search(r"Patton wrote to you.*dismiss 1. \| Is the bridge up\?", attention(umpired))
    umpired.serve()
    umpired.reply(REFEREE, "reply 1: No, because of floods.\nTry the ford.", alert)
    [answer] = [mail for mail in umpired.serve() if mail.to != REFEREE]
    assert answer.to == PATTON and "No, because of floods. Try the ford." in answer.words
    assert "Is the bridge up?" not in attention(umpired)


def test_a_draft_does_not_publish_itself_over_a_message_that_came_after_the_close(umpired):
    umpired.run("schedule", "daily at 18:00")
    for address in (BRADLEY, PATTON, COLLINS, KLUGE):
        umpired.order(address, "to umpire: Good luck.\n\nready")
    umpired.run("close")
    umpired.serve()
    alert = write(umpired, PATTON, "Wait, I think that my orders went astray!")
    assert "will not be published by itself" in alert.words
    umpired.now = "2030-03-03T12:00:00Z"
    [waiting] = umpired.serve()
    assert "Patton wrote to you" in waiting.words and umpired.json("state")["phase"] == "review"
    assert "is dismissed" in umpired.ask(REFEREE, "dismiss 5", alert).words
    umpired.now = "2030-03-03T13:00:00Z"
    umpired.serve()
    assert umpired.json("state")["turn"] == 2


def test_a_message_is_settled_from_the_shell_or_by_a_ruling(umpired):
    for address, text in ((PATTON, "one"), (KLUGE, "two"), (COLLINS, "three")):
        umpired.order(address, "to umpire: " + text)
    umpired.run("close")
    assert "Write your answer" in umpired.refused("messages", "reply", 1, " ")
    umpired.run("messages", "reply", 1, "Quite so.")
    umpired.run("messages", "dismiss", 2)
    assert "not waiting" in umpired.refused("messages", "dismiss", 2)
    assert [mail.to for mail in umpired.serve() if "Quite so." in mail.words] == [PATTON]
    umpired.run("override", "note Collins: Yes.", "--why", "he asked")
    assert unanswered(umpired) == []
    umpired.run("withdraw", 1, "--why", "a slip")
    assert unanswered(umpired) == ["three"]


def test_words_stay_their_authors_when_he_is_replaced(game):
    game.ask(PATTON, "4th Armored march to Avranches\n\nMay I press on?\n\nto umpire: I resign.")
    game.run("replace", "Patton", NEWCOMER, "--name", "Hodges")
    game.order(NEWCOMER, "to umpire: I am here.")
    game.run("close")
    review = game.json("review")
    assert [(line["by"], line["from"]) for line in review["prose"]] == [("Patton", PATTON)]
    assert [message["from"] for message in review["messages"]] == ["Patton", "Hodges"]
    assert [(order["by"], order["from"]) for order in review["orders"]] == [("Patton", PATTON)]
    assert "has left" in game.refused("messages", "reply", 1, "Farewell.")


def test_the_review_leads_with_the_staff_taking_over(game):
    game.run("leave", PATTON)
    game.run("leave", COLLINS)
    game.run("set", "takeover", "1")
    game.run("override", "this turn: place 3rd Armored at 0802", "--why", "within reach of Vire")
    game.order(KLUGE, "ready")
    game.run("close")
    assert "Bradley (allies, bradley@allies.example) is relieved" in attention(game)
    game.run("publish")
    game.order(KLUGE, "ready")
    game.run("close")
    [staff] = game.json("review")["staff"]
    assert staff["side"] == "allies" and staff["fought"] == ["Vire (0902)"]
    assert "- The staff gave orders for the allies" in attention(game)
    assert "They led to fighting at Vire (0902)." in attention(game)


def test_a_side_that_the_staff_was_given_needs_nobody(game):
    game.run("staff", "--side", "germans")
    for address in (BRADLEY, PATTON, COLLINS, KLUGE):
        game.order(address, "ready")
    game.run("close")
    review = game.json("review")
    assert review["orders"] and review["staff"] == []
