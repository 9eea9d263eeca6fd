"""Scenarios that are written as changes to another, and their options."""

import json

import pytest

from harness import Home


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Home(tmp_path / "home")


def write(shell, **scenario):
    (shell.path.parent / "s.json").write_text(json.dumps(scenario, indent=1))


def start(shell, scenario):
    shell.run("init", "--address", "umpire@game.example")
    shell.run("new", "mine", "--scenario", scenario)
    return {unit["name"]: unit for unit in shell.json("state")["units"]}


def test_a_variant_changes_adds_and_leaves_out(shell):
    write(shell, base="crossroads.json", title="Rain",
          units=[{"name": "2nd Panzer Division", "strength": 33},
                 {"name": "Newcomers", "side": "allies", "hex": "0101", "type": "infantry",
                  "size": "brigade", "strength": 100, "experience": 1}],
          options={"short": {"about": "It is short.", "turns": 6},
                   "weak": {"about": "One corps is away.", "without": {"x": ["VII Corps"]}}})
    checked = shell.json("scenario", "check", "s.json+short")
    assert (checked["title"], checked["turns"], checked["units"]) == ("Rain", 6, 12)
    assert [option["name"] for option in checked["options"]] == ["short", "weak"]
    units = start(shell, "s.json+weak")
    assert units["2nd Panzer Division"]["strength"] == 33 and "Newcomers" in units
    assert "3rd Armored Division" not in units and "4th Armored Division" in units


def test_a_crop_numbers_the_hexes_afresh(shell):
    units = start(shell, "gravelotte-south")
    assert units["80th Ligne"]["hex"] == "1609" and "Canrobert" not in units


def test_a_copy_has_its_bases_and_can_change_them(shell, tmp_path):
    made = shell.json("scenario", "new", "mine", "--from", "st-privat-what-if")
    assert made["files"] == ["gravelotte-1870.json", "maps/gravelotte.json", "scenario.json",
                             "st-privat-1870.json"]
    path = tmp_path / "mine/gravelotte-1870.json"
    path.write_text(path.read_text().replace('"Canrobert"', '"The Marshal"'))
    assert "The Marshal" in start(shell, "mine+tabletop")


@pytest.mark.parametrize("changes, name, cause", [
    ({"base": "s.json"}, "s.json", "base: leads in a circle: s.json -> s.json"),
    ({"base": "lost.json"}, "s.json", 's.json: line 2: base: there is no file "lost.json"'),
    ({"base": "maps/gravelotte.json"}, "s.json", "no such shipped scenario"),
    ({"base": "gravelotte-south+what-if"}, "s.json", "options are chosen when"),
    ({}, "s.json+long", 'no option "long"; this scenario has none'),
    ({}, "gravelotte-south+pinning", "has tabletop, alternate, no-cavalry, what-if and steinmetz"),
    ({"options": {"a": {"turns": 2}}}, "s.json+a", "about: is missing"),
    ({"without": {"x": ["IX Corps"]}}, "s.json", 'no formation or unit "IX Corps"'),
    ({"base": "gravelotte-1870", "without": {"x": ["II Corps"]}}, "s.json", "several are called"),
    ({"crop": {"first_row": 4}}, "s.json", 'is outside the "crop"'),
    ({"crop": {"first_row": 4}}, "s.json", "s.json: its changes do not fit its base"),
    ({"base": "gravelotte-south", "crop": {"first_row": 60}}, "s.json", "first row of a square"),
    ({"units": [{"name": "2nd Panzer Division", "strenth": 1}]}, "s.json", "s.json: line 6"),
])
def test_a_fault_is_named(shell, changes, name, cause):
    write(shell, **{"base": "crossroads.json"} | changes)
    assert cause in shell.run("scenario", "check", name, status=1).stderr


@pytest.mark.parametrize("bases, cause", [
    (["b.json", "./a.json"], "b.json: line 1: base: leads in a circle: a.json -> b.json -> a.json"),
    (["b.json", "lost.json"], 'b.json: line 1: base: there is no file "lost.json" beside this one'),
    (["b.json", "c.json", "d.json", "e.json", "crossroads"], "more than 4 bases: a.json -> b.json"),
    (["b.json", "c.json", "d.json", "crossroads"], None),
])
def test_a_chain_of_bases_must_end(shell, tmp_path, bases, cause):
    for name, base in zip("abcde", bases):
        (tmp_path / f"{name}.json").write_text(json.dumps({"base": base}))
    result = shell.run("scenario", "check", "a.json", status=1 if cause else 0)
    assert cause in result.stderr if cause else "12 turns" in result.stdout
