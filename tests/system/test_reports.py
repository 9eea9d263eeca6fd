"""Reports as generals get them: their JSON, their order form, their size and their wording."""

import json
import re

import jsonschema
import pytest

from harness import BRADLEY, GENERALS, KLUGE, PATTON, ROOT

SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "schema/report.json").read_text()))


def form(mail):
    """The lines of a mail's order form."""
    return re.findall(r"^  (\S.*:)$", mail.full.split("Your orders\n---")[1], re.M)


def override(home, name, text):
    path = home.path / "templates" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_every_state_fits_the_schema(game):
    SCHEMA.check_schema(SCHEMA.schema)
    states = [game.report(address).state for address in GENERALS]
    game.order(BRADLEY, "VII Corps attack Vire\n8th Infantry force march to 1105")
    for _ in range(2):
        game.run("close")
        states += [game.json("state", "--draft"), game.json("state", "--draft", "--side", "allies")]
        game.run("publish")
        states += [mail.state for mail in game.serve() if mail.state is not None]
    game.run("end")
    states += [game.json("state"), game.json("state", "--side", "germans")]
    for state in states:
        SCHEMA.validate(state)
    assert {state["phase"] for state in states} == {"open", "review", "ended"}
    assert any(state["contacts"] for state in states)
    assert any("fatigued" in unit["status"] for state in states for unit in state["units"])


@pytest.mark.parametrize("fault", [{"hex": "905"}, {"status": "fatigued"}, {"orders": {}}])
def test_the_schema_refuses_a_wrong_unit(game, fault):
    state = game.json("state")
    state["units"][0] |= fault
    assert not SCHEMA.is_valid(state)


def test_the_order_form_is_ignored_when_blank_and_obeyed_when_filled_in(game):
    lines = form(game.report(PATTON))
    assert lines == [f"{name} Division (at Coutances 0505):"
                     for name in ("8th Infantry", "4th Armored", "6th Armored")]
    lines[1] += " march to Avranches"
    game.ask(PATTON, "\n".join(lines))
    assert game.queue() == ["4th Armored Division march to Avranches (0905)"]


@pytest.mark.parametrize("side", ["allies", "germans"])
def test_a_chief_of_the_whole_campaign_gets_mail_that_he_can_use(home, side):
    home.run("new", "cobra", "--scenario", "normandy-1944", "--seed", "test")
    home.run("join", KLUGE, "--side", side)
    home.run("start")
    for mail in home.serve() + home.play():
        SCHEMA.validate(mail.state)
        [html] = mail.parts("text/html")
        assert len(html.encode()) < 90_000 and "too long to show whole" not in html
        formations = tuple(f"{formation['name']}:" for formation in mail.state["formations"])
        units = [line for line in form(mail) if not line.endswith(formations)]
        assert len(units) == len(mail.state["units"]) < len(form(mail))
        assert home.order(KLUGE, "\n".join(form(mail)), "--check") == []
    filled = home.order(KLUGE, "\n".join(line + " hold" for line in form(mail)), "--check")
    assert [line["status"] for line in filled] == ["accepted"] * len(form(mail))


def test_dates_come_in_order_and_the_forecast_is_always_given(home):
    home.run("new", "cobra", "--scenario", "normandy-1944", "--seed", "test")
    home.run("join", PATTON, "--side", "allies", "--command", "Third Army")
    home.run("start")
    home.order(PATTON, "sweep over Rennes")
    home.play()
    words = home.report(PATTON).words
    assert re.search(r"Air and weather -+ Weather \w+, forecast \w+\.", words)
    for label in ("Expected about", "Judged on"):
        dates = [(month, int(day)) for day, month in re.findall(label + r" (\d+) (\w+)", words)]
        assert len(dates) > 3 and dates == sorted(dates)  # August sorts before September


def test_an_organiser_changes_the_wording(game):
    override(game, "rules/normandy.ini", "[events]\nmarched = Vorwärts: {{units}} <{{hex}}>\n")
    override(game, "mail/_role.txt", "For the eyes of {{reader}} alone\n")
    game.order(PATTON, "4th Armored to Avranches")
    game.play()
    report = game.report(PATTON)
    assert "For the eyes of Patton alone" in report.words
    assert "Vorwärts: 4th Armored Division <Avranches (0905)>" in report.words
    game.order(PATTON, "full reports\nresend")
    game.serve()
    assert "&lt;Avranches (0905)&gt;" in game.report(PATTON).parts("text/html")[0]


def test_spaces_at_the_ends_of_a_templates_lines_change_nothing(game):
    game.order(PATTON, "4th Armored to Avranches")
    game.run("close")
    clean = game.run("preview", "Patton").stdout
    for file in (ROOT / "templates/mail").glob("*.txt"):
        override(game, f"mail/{file.name}", file.read_text().replace("\n", " \t\n"))
    padded = game.run("preview", "Patton")
    assert (padded.stdout, padded.stderr) == (clean, "")


def test_bad_wording_is_named_and_stops_no_mail(game):
    override(game, "mail/report.txt", "Subject: News\n{{#forces}}\n")
    override(game, "rules/normandy.ini", "[events]\n\nmarched = {{unit}} moved\n")
    status = " ".join(game.run("status").stdout.split())
    assert "report.txt, line 2: this section is never closed" in status
    game.order(PATTON, "4th Armored to Avranches")
    game.play()
    assert "Situation report" in game.report(PATTON).text
    assert "4th Armored Division marched" in game.report(PATTON).words


def test_a_faulty_template_is_named_by_the_commands_that_make_mail(game):
    override(game, "mail/help.txt", "Subject: x\n\n{{campain}}\n")
    game.run("close")
    for command in ["preview", "Patton"], ["publish"], ["serve", "--once"]:
        assert "templates/mail/help.txt, line 3" in game.run(*command).stderr
    assert game.report(BRADLEY).state["turn"] == 2


def test_an_attack_is_forecast_for_the_day_on_which_it_is_made(game):
    [line] = game.order(BRADLEY, "1st Infantry attack Vire")
    assert "should reach 0802 and attack Vire (0902) today" in line["forecast"][0]
    game.play()
    assert re.search(r"1st Infantry Division attacked .* read as 11 to 66, the attack needed "
                     r"\d\d or more", game.report(BRADLEY).words)
    [line] = game.order(BRADLEY, "4th Infantry attack Vire via 0503")
    assert "today" not in line["forecast"][0]
