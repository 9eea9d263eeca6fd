"""The review leads with what needs the umpire, asks it all at once, and leaves out the detail."""

import re

import pytest

from harness import BRADLEY, COLLINS, KLUGE, PATTON, REFEREE

DUKE = "duke@british.example"


def say(home, text, answering):
    """The answer to a mail of the umpire's, and all else that it caused."""
    home.reply(REFEREE, text, answering, Subject="Commands")
    mails = home.serve()
    [answer] = [mail for mail in mails if mail["Subject"] == "Re: Commands"]
    return answer, [mail for mail in mails if mail is not answer]


def close(home):
    home.run("close")
    return [mail for mail in home.serve() if mail.to == REFEREE][-1]


def test_four_orders_for_the_umpire_take_one_round_of_mail(home):
    home.run("new", "c", "--scenario", "waterloo-1815", "--seed", "test")
    for side in ("french", "prussians"):
        home.run("staff", "--side", side)
    home.run("autoplay", "--turns", 1)
    home.run("join", DUKE, "--side", "anglo-allied")
    home.run("join", REFEREE, "--umpire")
    home.order(DUKE, "Reserve requisition wagons\n\nHeavy Cavalry forage\n\n"
                     "1st Division bake bread\n\n3rd Division dig wells")
    review = close(home)
    keys = re.findall(r"answer (order-\d+): TEXT", review.words)
    battles = home.json("review")["battles"]
    assert len(keys) == 4 and battles and battles[0]["where"] in review.words

    one_by_one = home.copy("twin")
    answers = [f"The quartermaster finds {count} of them in the town and its farms"
               for count in range(4)]
    for key, text in zip(keys, answers):
        assert "your answer" in one_by_one.refused("publish")
        one_by_one.run("override", f"answer {key}: {text}")
    one_by_one.run("publish")

    lines = [f"answer {key}: {text}" for key, text in zip(keys, answers)]
    answer, reports = say(home, "\n".join(reversed(lines)) + "\n\npublish", review)
    assert "Turn 2 is published" in answer.words and "cannot be published" not in answer.words
    assert all(text in reports[0].words for text in answers)
    assert home.json("state") == one_by_one.json("state")
    home.assert_replays()


def test_what_needs_him_is_one_numbered_list_with_its_answers(game):
    game.run("join", REFEREE, "--umpire")
    game.order(PATTON, "6th Armored hold. If it looks promising, march to Granville")
    game.order(BRADLEY, "4th march to Avranches")
    game.order(COLLINS, "Sorry they're late!\n\n3rd Armored attack Vire\n\nIs the bridge up?")
    game.order(KLUGE, "to umpire: May I go home?")
    game.run("close")
    game.ask(KLUGE, "275th march to Mortain")
    _, [review] = say(game, "review", game.sent(REFEREE)[-1])
    assert [(need["item"], need["kind"]) for need in game.json("review")["needs"]] == list(
        enumerate(["plan_questions", "proposals", "held", "messages", "prose"], 1))
    shell = " ".join(game.run("review").stdout.split())
    for page in (review.words, shell):
        assert re.findall(r"! (\d)\. ", page) == list("12345") and "Sorry" not in page
        assert page.index("! 5.") < page.index("Battles")
    answers = ["yes 1", "adopt 1", "admit 1", "dismiss 1", "note Collins:"]
    assert all(answer in review.words for answer in answers) and "umpire admit 1" in shell
    say(game, "\n".join(answers) + " It is.", review)
    assert game.json("review")["needs"] == []


def test_a_line_that_was_sent_again_as_an_order_needs_nobody(game):
    game.order(PATTON, "I might send 4th Armored to Avranches.")
    game.order(PATTON, "I might send 6th Armored to Granville.")
    game.order(PATTON, "Can 4th Armored reach Avranches today?")
    game.order(PATTON, "4th Armored march to Avranches\n6th Armored hold")
    game.run("close")
    review = game.json("review")
    assert [line["number"] for line in review["resent"]] == [1]
    assert [line["number"] for line in review["prose"]] == [2, 3]
    assert "send 4th" not in " ".join(game.run("review").stdout.split())
    assert "send 4th" in " ".join(game.run("review", "full").stdout.split())


def test_the_detail_is_a_reply_away(game):
    game.run("join", REFEREE, "--umpire")
    game.order(COLLINS, "3rd Armored attack Vire")
    review = close(game)
    [battle] = game.json("review")["battles"]
    assert "+ Nothing needs you. Reply publish.\n" in review.text
    assert re.search(r"- 1\. (Allies won at|Germans held|Drawn at) Vire \(0902\): losses \d+ / \d+ "
                     "3rd Armored Division attacked 353rd Infantry Division", review.words)
    assert battle["text"] not in review.words and game.json("battle", 1) == battle
    assert "no battle 2" in game.refused("battle", 2)
    answer, [full] = say(game, "Battle 1\nReview full", review)
    assert battle["text"] in answer.words and battle["text"] in full.words
    answer, _ = say(game, "battle 0902: draw because both were spent", full)
    assert "Drawn at Vire (0902)" in game.run("review").stdout, answer.text


@pytest.mark.full
def test_a_normandy_review_is_short(home):
    home.run("new", "c", "--scenario", "normandy-1944", "--seed", "test")
    home.run("autoplay", "--turns", 2)
    home.run("seats", "--players", 12)
    for seat in range(1, 13):
        home.run("join", f"general{seat}@club.example", "--seat", seat)
    for seat in range(1, 13):
        home.run("staff", "--for", f"general{seat}@club.example")
    home.run("close")
    assert len(home.run("review").stdout.splitlines()) <= 100
    assert len(home.run("review", "full").stdout.splitlines()) > 200
