"""Fair dice: the end of a campaign, its record, and checking it."""

import gzip
import hashlib
import json
import re
import subprocess

import pytest

from harness import BRADLEY, COLLINS, GENERALS, KLUGE, REFEREE, ROOT, Home


@pytest.fixture(scope="module")
def ended(briefed, tmp_path_factory):
    """Two turns with a battle and two rulings, then the end."""
    game = briefed.copy(tmp_path_factory.mktemp("ended") / "home")
    game.run("join", REFEREE, "--umpire")
    key = game.report(BRADLEY).reply_to
    game.order(COLLINS, "VII Corps attack Vire")
    game.order(BRADLEY, f"offer a truce for 2 days terms: write to {key} or {BRADLEY}")
    game.run("close")
    game.run("override", "set 2nd Panzer strength 33", "--why", f"breakdowns, says {KLUGE}")
    game.run("publish")
    game.order(COLLINS, "VII Corps attack Vire")
    game.run("close")
    game.run("override", "place 17th SS at Mayenne", "--why", "by rail")
    game.run("publish")
    game.serve()
    assert "End the campaign first" in game.refused("export", game.path / "early.json")
    game.run("end")
    game.last_mail = game.serve()
    game.run("export", game.path / "record.json")
    return game


@pytest.fixture
def record(ended):
    return json.loads((ended.path / "record.json").read_text())


def verify(tmp_path, record, status):
    (tmp_path / "record.json").write_text(json.dumps(record, indent=1))
    done = Home(tmp_path / "no-home").run("verify", tmp_path / "record.json", status=status)
    return done.stdout + done.stderr


def test_everyone_gets_the_seed_and_the_truth_beside_belief(ended, tmp_path):
    assert {mail.to for mail in ended.last_mail} == {*GENERALS, REFEREE}
    mail = ended.last_mail[0]
    assert "Seed: test" in mail.text and "Because: by rail" in mail.words
    assert len(mail.parts("image/png")) == 3
    files = {part.get_filename(): part.get_content() for part in mail.message.walk()
             if part.get_filename()}
    history = " ".join(files["after-action.txt"].split())
    assert "Alençon (1802) Believed: nothing there In truth: 2nd Panzer Division, armor, 33%" \
        in history
    assert KLUGE not in history
    assert json.loads(gzip.decompress(files["record.json.gz"]))["seed"] == "test"
    (tmp_path / "record.json.gz").write_bytes(files["record.json.gz"])
    assert "replay exactly" in ended.run("verify", tmp_path / "record.json.gz").stdout


def test_the_record_verifies_against_the_briefing(ended, record, tmp_path):
    commitment = hashlib.sha256(f"{record['salt']}:test".encode()).hexdigest()
    assert commitment in "".join(ended.sent(BRADLEY)[0].text.split())
    assert commitment in verify(tmp_path, record, 0)


def test_the_record_holds_no_key_or_address(ended):
    text = (ended.path / "record.json").read_text()
    assert "write to [removed] or [removed]" in text
    assert "@" not in text
    assert not [key for key, in ended.sql("SELECT key FROM person") if key in text]


def test_the_manuals_recipe_gives_a_roll(record):
    manual = (ROOT / "docs" / "dice.md").read_text()
    recipe = re.search(r"^(mac=.*?)```", manual, re.S | re.M)[1]
    for roll in record["turns"][1]["world"]["rolls"][:5]:
        given = {"SEED": "test", "TURN": "1", "PURPOSE": roll["purpose"],
                 "SUBJECT": roll["subject"], "SIDES": str(roll["sides"]), "PATH": "/usr/bin:/bin"}
        shown = subprocess.run(["sh", "-ec", recipe], env=given, capture_output=True, check=True)
        assert int(shown.stdout) == roll["value"]


def test_a_changed_roll_is_named(record, tmp_path):
    roll = record["turns"][1]["world"]["rolls"][0]
    roll["value"] = roll["value"] % roll["sides"] + 1
    assert f"Turn 1: the roll \"{roll['purpose']}\" for {roll['subject']}" \
        in verify(tmp_path, record, 1)


def test_a_changed_order_or_ruling_is_named(record, tmp_path):
    record["turns"][1]["orders"][0]["args"]["to"] = "0702"
    record["turns"][2]["rulings"][0]["why"] = "by air"
    said = verify(tmp_path, record, 1)
    assert 'Turn 1: order 1 ("VII Corps attack Vire") has been changed' in said
    assert "Turn 2: ruling 1" in said


def test_a_changed_result_is_named(record, tmp_path):
    [panzer] = [unit for unit in record["turns"][2]["world"]["board"]["unit"]
                if unit["name"] == "2nd Panzer Division"]
    panzer["values"]["strength"] = 99
    assert "unit[2nd Panzer Division].values.strength is 99, and should be 33" \
        in verify(tmp_path, record, 1)


@pytest.mark.parametrize("change, cause", [
    (lambda record: record["turns"][1]["orders"].clear(), "Turn 1: the result does not follow"),
    (lambda record: record["turns"].pop(1), "Turn 1: it is missing"),
    (lambda record: record.update(seed="other"), "The seed and salt give"),
    (lambda record: record["scenario"]["units"][0].update(strength=5), "Turn 0: the result"),
    (lambda record: record.pop("turns"), "not a record"),
])
def test_other_changes_are_caught(record, tmp_path, change, cause):
    change(record)
    assert cause in verify(tmp_path, record, 1)


def test_a_turn_of_another_revision_is_named_as_not_replayed(record, tmp_path):
    record["turns"][1]["revision"] = 0
    assert "revised: turn 1." in verify(tmp_path, record, 3)


@pytest.mark.parametrize("forge, cause", [
    (lambda world: world["board"]["unit"][0].pop("owner"), "lacks its name, side or hex"),
    (lambda world: world["knowledge"]["allies"].update(labels=0), "not a label that was given out"),
    (lambda world: world["board"]["place"].pop(), "is not the scenario's"),
    (lambda world: world["calendar"].clear(), "its calendar"),
])
def test_a_position_that_was_not_replayed_is_checked_before_play(record, tmp_path, forge, cause):
    record["turns"][1]["revision"] = 0
    forge(record["turns"][1]["world"])
    said = verify(tmp_path, record, 1)
    assert "Turn 2: it cannot be played again" in said and cause in said
