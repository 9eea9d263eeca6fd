"""A doubtful line is asked about, and a word takes a reading in the place that the mail earned."""

import pytest

from harness import BRADLEY, COLLINS, KLUGE, PATTON, REFEREE

WHICH = "4th march to Avranches"
INFANTRY = "4th Infantry Division march to Avranches (0905)"
ARMORED = "4th Armored Division march to Avranches (0905)"
ODD = "82nd Airborne march to Coutances or thereabouts"
PLAIN = "1st Infantry march to Granville"


def words(mail):
    return " ".join(mail.text.split())


def unanswered(game):
    game.run("close")
    return game.json("review")["proposals"]


def forces(game):
    return [order.split(" Division")[0] for order in game.queue()]


def test_a_number_takes_a_reading_in_the_first_mails_place(game):
    asked = game.ask(BRADLEY, WHICH)
    assert f"1: {INFANTRY} - 2: {ARMORED}" in words(asked)
    assert "Refused" not in asked.text
    game.order(COLLINS, PLAIN)
    assert forces(game) == ["1st Infantry"]

    unclear = game.ask(BRADLEY, "yes", asked)
    assert "more than one reading" in words(unclear)
    taken = game.ask(BRADLEY, "2 please\n\nBrad", unclear)
    assert ARMORED in words(taken) and "Did you mean" not in taken.text
    assert forces(game) == ["4th Armored", "1st Infantry"]
    assert "answers no question" in game.order(BRADLEY, "1")[0]["message"]

    assert unanswered(game) == []
    game.run("publish")
    game.assert_replays()


def test_answers_to_several_questions(game):
    lines = game.order(BRADLEY, f"{ODD}\n{WHICH}")
    assert [(line["status"], len(line["proposal"])) for line in lines] == [
        ("refused", 1), ("refused", 2)]
    for text, taken in [("1 and 3", ["82nd", "4th A"]), ("Yes to 1, no to 2.", ["82nd"]),
                        ("1 no, 2 yes", ["4th I"]), ("Hi,\nthe third", ["4th A"]),
                        ("3, not 2", ["4th A"]), ("yes, but not 2", ["82nd"]), ("2 and 3", []),
                        ("no 2", []), ("1, no", []), ("yes no", []), ("1?", []),
                        ("2. " + PLAIN, ["1st"]), ("OK\n" + PLAIN, ["1st"]),
                        ("yes to 1. " + PLAIN, ["82nd", "1st"]),
                        ("yes to 1, but only if it is safe", []),
                        ("yes to 1\nbut not before the rain stops", [])]:
        units = [line["order"]["unit"]
                 for line in game.order(BRADLEY, text, "--check") if "order" in line]
        assert len(units) == len(taken) and all(map(str.startswith, units, taken)), text
    assert game.queue() == []
    game.order(BRADLEY, "no")
    assert unanswered(game) == []


def test_a_bare_yes_is_for_the_last_mail_that_he_had_an_answer_to(game):
    first = game.ask(BRADLEY, ODD)
    game.now = "2030-03-01T13:00:00Z"
    second = game.ask(BRADLEY, PLAIN + " or thereabouts")
    assert "from an earlier mail" in words(second)
    [line] = game.order(BRADLEY, "yes", "--check")
    assert line["order"]["unit"] == "1st Infantry Division"
    game.ask(BRADLEY, "yes", first)
    assert forces(game) == ["82nd Airborne"]


@pytest.mark.parametrize("newer", ["82nd Airborne hold", "cancel 82nd Airborne", "cancel all"])
def test_a_newer_order_or_a_cancellation_withdraws_the_question(game, newer):
    game.order(BRADLEY, ODD)
    [line] = game.order(BRADLEY, newer)
    assert (line["status"], line["withdrawn"]) == ("accepted", [ODD])
    assert game.order(BRADLEY, "yes")[0]["status"] == "refused"


def test_a_question_is_its_generals_alone(game):
    game.order(PATTON, "8th Infantry march to Avranches or thereabouts")
    assert "order" not in str([line.keys() for line in game.order(BRADLEY, "yes")])
    game.order(BRADLEY, "8th Infantry hold")
    assert "Another general" in game.order(PATTON, "yes")[0]["message"]
    assert game.queue() == ["8th Infantry Division hold"]


def test_nothing_is_kept_of_a_check_or_offered_against_the_rules(game):
    [checked] = game.order(BRADLEY, "check " + WHICH)
    assert checked["proposal"] == [INFANTRY, ARMORED]
    [forbidden] = game.order(BRADLEY, "1st Infantry drop on Mortain or thereabouts")
    assert "Only airborne troops" in forbidden["message"] and "proposal" not in forbidden
    assert unanswered(game) == []


def test_a_yes_to_held_mail_takes_no_proposal(game):
    game.order(BRADLEY, ODD)
    game.reply(BRADLEY, PLAIN, From="brad@elsewhere.example")
    [query] = [mail for mail in game.serve() if mail.to == BRADLEY]
    game.ask(BRADLEY, "yes", query)
    game.reply(BRADLEY, "Yes.", query)
    game.serve()
    assert forces(game) == ["1st Infantry"]


def test_the_umpire_adopts_what_was_not_answered(game):
    game.run("join", REFEREE, "--umpire")
    game.order(KLUGE, "2nd Panzer march to Vire or thereabouts")
    game.order(BRADLEY, f"{WHICH}\n{PLAIN}")
    game.run("close")
    review = game.json("review")
    assert [[choice["number"] for choice in proposal["choices"]]
            for proposal in review["proposals"]] == [[1], [2, 3]]
    assert not review["quiet"]
    assert "More than one" in game.refused("adopt")
    mailed = [mail for mail in game.serve() if mail.to == REFEREE][-1]
    assert f'If he meant {ARMORED}: "adopt 3"' in words(mailed)

    game.reply(REFEREE, "adopt 3", mailed)
    [told] = [mail for mail in game.serve() if mail.to == BRADLEY]
    assert "the umpire has chosen for you" in words(told) and ARMORED in words(told)
    game.run("adopt")
    assert forces(game) == ["2nd Panzer", "4th Armored", "1st Infantry"] or \
        forces(game) == ["4th Armored", "1st Infantry", "2nd Panzer"]
    game.run("publish")
    game.assert_replays()


def test_a_late_answer_is_held_and_a_question_lapses_with_its_turn(game):
    game.order(BRADLEY, f"{ODD}\n{WHICH}")
    game.run("close")
    assert "late" in game.ask(BRADLEY, "1").text
    game.run("admit", "1")
    assert forces(game) == ["82nd Airborne"]
    game.run("publish")
    assert "lapses with its turn" in game.order(BRADLEY, "3")[0]["message"]

    game.run("rollback", "1", "--why", "to look again")
    [proposal] = game.json("review")["proposals"]
    assert proposal["text"] == WHICH


def test_a_whole_plan_is_offered_and_taken(game):
    [asked] = game.order(BRADLEY, "82nd Airborne perhaps hold until 1st Infantry reaches Vire")
    [taken] = game.order(BRADLEY, "yes")
    assert [taken["understood"]] == asked["proposal"] == game.queue()
    assert taken["order"]["until"]["test"] == "reached"


def test_a_doubtful_name_in_a_condition_is_a_choice(game):
    [asked] = game.order(BRADLEY, "When 4th reaches Avranches, 82nd Airborne march to Coutances")
    assert ["4th Infantry" in text for text in asked["proposal"]] == [True, False]
    assert "when 4th Armored Division has reached" in game.order(BRADLEY, "2")[0]["understood"]
