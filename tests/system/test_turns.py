"""A turn's course: receipt, the close, rulings, publication, rollback, deadlines and the end."""

import hashlib
import json
import re

import pytest

from harness import BRADLEY, COLLINS, GENERALS, KLUGE, PATTON, REFEREE, ROOT, Home

ARMORED = "4th Armored Division"
PANZER = "2nd Panzer Division"


@pytest.mark.parametrize("first, second, winner, loser", [
    (COLLINS, KLUGE, "3rd Armored Division", "353rd Infantry Division"),
    (KLUGE, COLLINS, "353rd Infantry Division", "3rd Armored Division")])
def test_the_march_received_first_wins_whatever_its_date(game, first, second, winner, loser):
    orders = {COLLINS: "3rd Armored march to 0702", KLUGE: "353rd march to 0702"}
    game.reply(first, orders[first], Date="Fri, 01 Mar 2030 11:59:00 +0000")
    game.reply(second, orders[second], Date="Mon, 01 Jan 2001 00:00:00 +0000")
    game.play()
    assert game.unit(winner)["hex"] == "0702"
    assert game.unit(loser)["hex"] != "0702"


def test_a_shell_order_goes_behind_waiting_mail(game):
    game.reply(KLUGE, "2nd Panzer to Mortain")
    game.order(PATTON, "VIII Corps to Avranches")
    assert [order["from"] for order in game.json("orders")["orders"]] == [KLUGE, PATTON]


def test_unseen_german_moves_leave_allied_mail_the_same_to_the_byte(game):
    other = game.copy("other")
    marches = ["VIII Corps to Avranches", "VII Corps attack Vire", "cancel all"]
    for turn, march in enumerate(marches):
        other.reply(KLUGE, f"17th SS march to 2{3 - turn}05\nready\nto umpire: hello")
        other.order(KLUGE, "2nd Panzer march to 1803" if turn % 2 else "2nd Panzer march to 1804")
        for home in (game, other):
            home.reply(BRADLEY, f"{march}\n2nd Panzer hold\nmap around Vire\nto Patton: go",
                       Message_ID=f"<{turn}@client.example>")
            home.play()
    for address in (BRADLEY, PATTON, COLLINS):
        assert len(game.sent(address)) >= 4
        assert [mail.raw for mail in game.sent(address)] == [m.raw for m in other.sent(address)]
    assert game.unit(PANZER)["hex"] != other.unit(PANZER)["hex"]
    assert game.report(KLUGE).state != other.report(KLUGE).state


def test_each_general_gets_his_sides_report(game):
    game.order(PATTON, "VIII Corps to Avranches")
    reports = {mail.to: mail for mail in game.play()}
    assert reports.keys() == GENERALS.keys()
    for address, side in ((PATTON, "allies"), (KLUGE, "germans")):
        report = reports[address]
        assert report.state == game.json("state", "--side", side)
        assert report.parts("image/png")[0].startswith(b"\x89PNG")
        assert report["Auto-Submitted"] == "auto-generated"
        assert report["References"].split()[0] not in game.sent(address)[0]["References"]
        [html] = report.parts("text/html")
        assert set(re.findall(r'cid:([^"]+)', html)) == {
            part["Content-ID"].strip("<>") for part in report.message.walk() if part["Content-ID"]}
    assert "Panzer" not in reports[PATTON].text + reports[PATTON].full
    theatre = game.sent(PATTON)[0].parts("image/png")[-1]
    stored = game.sql("SELECT count(*) FROM part WHERE digest = ?",
                      hashlib.blake2b(theatre, digest_size=32).hexdigest())
    assert stored == [(1,)] and theatre in game.sent(COLLINS)[0].parts("image/png")


def test_the_same_seed_and_orders_give_the_same_game(tmp_path):
    def play(name, seed):
        home = Home(tmp_path / name)
        home.run("init")
        home.run("new", name, "--scenario", "crossroads", "--seed", seed)
        home.run("join", BRADLEY, "--side", "allies")
        home.run("start")
        home.order(BRADLEY, "3rd Armored attack Vire")
        home.run("close")
        return home.json("review")["rolls"], home.json("state", "--draft")["units"]
    assert play("a", "one") == play("b", "one") != play("c", "two")


def test_the_review_leads_with_what_needs_the_umpire(game):
    game.run("join", REFEREE, "--umpire")
    game.ask(COLLINS, "3rd Armored attack Vire\nTomorrow may I press on?")
    game.run("close")
    review = game.json("review")
    assert {general["name"] for general in review["silent"]} == {"Bradley", "Patton", "Kluge"}
    assert [line["text"] for line in review["prose"]] == ["Tomorrow may I press on?"]
    assert review["orders"][0]["outcome"] and review["rolls"]
    assert any(battle["args"].get("factors") for battle in review["battles"])
    text = game.run("review", "full").stdout
    assert text.index("may I press on") < text.index("1. 3rd Armored Division attack")
    [mailed] = game.serve()
    assert mailed.to == REFEREE and "may I press on" in mailed.words and mailed.parts("image/png")


def test_rulings_change_the_draft_and_renumber_nothing(game):
    game.order(BRADLEY, "4th Armored to Avranches\n82nd to Cherbourg\n8th Infantry to Granville")
    game.run("close")
    assert game.unit(ARMORED, "--draft")["hex"] == "0905"
    for ruling in ("strike 1", "strike 3", "set 2nd Panzer strength 35",
                   "place 2nd Panzer at Mayenne"):
        game.run("override", ruling, "--why", "a test")
    assert game.unit(PANZER)["hex"] == "1802"
    assert [ruling["applied"] for ruling in game.json("review")["rulings"]] == [True] * 4
    game.run("publish")
    assert [game.unit(name)["hex"] for name in (
        ARMORED, "82nd Airborne Division", "8th Infantry Division", PANZER)] == [
            "0505", "0101", "0505", "1805"]
    assert game.unit(PANZER)["strength"] == 35
    assert "a test" in game.run("log").stdout


@pytest.mark.parametrize("ruling", [
    "strike 9", "place 9th Panzer at Vire", "set 2nd Panzer strength 900", "frobnicate",
    "place 2nd Panzer at Coutances"])
def test_a_ruling_that_cannot_apply_changes_nothing(game, ruling):
    game.run("close")
    game.refused("override", ruling, "--why", "a test")


def test_rollback_returns_to_the_draft_and_deletes_nothing(game):
    game.order(PATTON, "4th Armored to Avranches")
    game.run("close")
    game.run("override", "set 2nd Panzer strength 35", "--why", "a test")
    draft = game.json("state", "--draft")
    game.run("publish")
    game.serve()
    game.ask(PATTON, "6th Armored to Granville")
    game.run("close")
    game.run("publish")
    tables = ("input", "ruling", "draft", "publication", "view", "outbox")
    before = [set(game.sql(f"SELECT rowid FROM {table}")) for table in tables]

    assert game.json("rollback", "1", "--why", "the Panzers are secret")["cancelled"] == 4
    assert all(rows <= set(game.sql(f"SELECT rowid FROM {table}"))
               for rows, table in zip(before, tables))
    assert game.json("state", "--draft") == draft
    notices = game.serve()
    assert len(notices) == 4
    assert all(mail.state is None and "back to turn 1" in mail.words and "secret" not in mail.words
               for mail in notices)

    game.run("override", "strike 1", "--why", "again")
    game.run("publish")
    assert all("replaces any earlier one" in mail.words for mail in game.serve())
    assert (game.unit(ARMORED)["hex"], game.unit(PANZER)["strength"]) == ("0505", 35)
    assert game.queue() == []
    [held] = game.json("held")["held"]
    game.run("admit", held["id"])
    assert game.queue() == ["6th Armored Division march to Granville (0509)"]
    ids = [mail["Message-ID"] for mail in game.sent()]
    assert len(set(ids)) == len(ids)


def test_a_restored_home_reuses_no_message_id(game):
    restored = game.copy("restored")
    lost = game.ask(PATTON, "VIII Corps to Avranches")
    assert restored.ask(PATTON, "VIII Corps to Granville")["Message-ID"] != lost["Message-ID"]


def test_late_mail_is_answered_held_and_admitted(game):
    game.run("close")
    answer = game.ask(PATTON, "4th Armored to Avranches\nto Collins: sorry")
    assert "late" in answer.words
    assert game.unit(ARMORED, "--draft")["hex"] == "0505"
    [held] = game.json("review")["held"]
    game.run("admit", held["id"])
    assert game.unit(ARMORED, "--draft")["hex"] == "0905"
    [told] = game.serve()
    assert told.to == PATTON and "admitted" in told.words
    assert "already" in game.refused("admit", held["id"])


def test_late_mail_that_is_not_admitted_never_runs_and_wins_no_later_race(game):
    game.run("close")
    game.ask(PATTON, "4th Armored to Avranches")
    game.run("publish")
    assert game.queue() == []
    game.order(KLUGE, "2nd Panzer to Mortain")
    game.run("admit", "1")
    assert [order["from"] for order in game.json("orders")["orders"]] == [KLUGE, PATTON]


def test_a_reply_to_an_older_report_counts_for_the_open_turn(game):
    briefing = game.report(PATTON)
    game.play()
    assert "older" not in game.ask(PATTON, "6th Armored hold").words
    answer = game.ask(PATTON, "4th Armored to Avranches", briefing)
    assert "older mail" in answer.words and "turn 2" in answer.words
    assert len(game.queue()) == 2


def test_the_daemon_drains_and_then_closes_at_the_deadline(game):
    game.run("person", PATTON, "--zone", "America/Chicago")
    game.run("deadline", "2030-03-02", "20:00")
    notices = {mail.to: mail.words for mail in game.serve()}
    assert "2 Mar 2030, 14:00 CST" in notices[PATTON] and "2 Mar 2030, 20:00 UTC" in notices[KLUGE]
    game.now = "2030-03-02T19:59:59Z"
    assert "14:00 CST" in game.ask(PATTON, "6th Armored hold").words
    assert game.json("state")["phase"] == "open"
    game.now = "2030-03-02T20:00:00Z"
    game.ask(PATTON, "4th Armored to Avranches")
    assert game.unit(ARMORED, "--draft")["hex"] == "0905"
    game.run("deadline", "+2d")
    game.run("publish")
    assert "4 Mar 2030, 14:00 CST" in next(mail for mail in game.serve() if mail.to == PATTON).words


def test_a_turn_does_not_close_while_the_mailbox_is_out_of_reach(game):
    (game.path / "inbox").rename(game.path / "away")
    (game.path / "inbox").write_text("not a Maildir")
    assert "Waiting mail" in game.run("close", status=1).stderr
    assert game.json("state")["phase"] == "open"


def test_a_general_who_joins_late_is_briefed_and_can_order(game):
    game.play()
    game.run("join", "heinrich.eberbach@germans.example", "--side", "Germans",
             "--command", "xlvii panzer corps")
    [briefing] = game.serve()
    assert briefing.state["turn"] == 2 and "Heinrich Eberbach" in briefing["To"]
    game.ask(briefing.to, "2nd Panzer to Mortain\n353rd to Mortain")
    assert game.queue() == ["2nd Panzer Division march to Mortain (1302)"]


def test_the_game_ends_by_itself_and_the_seed_is_revealed_only_by_end(home):
    made = home.json("new", "cobra", "--scenario", "crossroads", "--seed", "é 1")
    commitment = made["commitment"]
    home.run("join", KLUGE, "--side", "germans")
    home.run("start")
    assert commitment in "".join(home.serve()[0].text.split())
    while home.json("state")["phase"] == "open":
        home.run("close")
        last = home.json("publish")
    assert last["over"] and last["published"] <= 12
    home.run("rollback", last["published"], "--why", "one more look")
    home.run("publish")
    assert [mail.state["phase"] for mail in home.serve() if mail.state].count("ended") == 1
    assert "over" in home.ask(KLUGE, "2nd Panzer to Mortain").words
    dice = home.json("end")
    assert hashlib.sha256(f"{dice['salt']}:é 1".encode()).hexdigest() == commitment
    assert dice["salt"] in home.serve()[0].text
    assert "revealed" in home.refused("rollback", "1", "--why", "x")


@pytest.mark.parametrize("fog", ["side", "commander"])
def test_the_general_of_one_division_commands_the_brigade_that_it_detaches(home, fog):
    brigade = f"Brigade A of {ARMORED}"
    home.run("new", "small", "--scenario", "crossroads", "--fog", fog)
    home.run("join", PATTON, "--side", "allies", "--command", ARMORED)
    home.run("join", COLLINS, "--side", "allies", "--command", "6th Armored Division")
    home.run("start")
    home.order(PATTON, "4th Armored detach a brigade to Avranches")
    home.play()
    assert f"{brigade} (at Avranches 0905):" in home.report(PATTON).text
    assert home.order(COLLINS, f"{brigade} hold")[0]["status"] != "accepted"
    assert home.order(PATTON, f"{brigade} to Granville")[0]["status"] == "accepted"
    home.play()
    assert home.unit(brigade)["hex"] != "0905"


def test_a_side_may_scout_nothing_but_its_neighbours_or_the_whole_map(home, tmp_path):
    scenario = json.loads((ROOT / "scenarios/crossroads.json").read_text())
    scenario["sides"][0]["scouting"], scenario["sides"][1]["scouting"] = 0, 99
    for unit in scenario["units"]:
        unit["hex"] = {"0902": "0602", "1305": "0705"}.get(unit["hex"], unit["hex"])
    (tmp_path / "blind.json").write_text(json.dumps(scenario))
    home.run("new", "blind", "--scenario", tmp_path / "blind.json")
    [contact] = home.json("state", "--side", "allies")["contacts"]
    assert (contact["hex"], contact["perception"]) == ("0602", 1)
    assert len(home.json("state", "--side", "germans")["contacts"]) >= 2


def test_state_shows_any_published_turn(game):
    game.order(PATTON, "4th Armored to Avranches")
    seen = [game.json("state", "--side", "allies")]
    for _ in range(2):
        game.play()
        seen.append(game.json("state", "--side", "allies"))
    assert seen[0]["units"] != seen[1]["units"]
    assert [game.json("state", "--side", "allies", "--turn", turn) for turn in range(3)] == seen
    assert "Choose a turn from 0 to 2" in game.refused("state", "--turn", "3")
