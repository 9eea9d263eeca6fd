"""The two real scenarios open on a position that makes sense on their map."""

import json
from collections import Counter
from pathlib import Path

import pytest

from hexes import HexMap, distance, reach

SCENARIOS = Path(__file__).resolve().parents[2] / "scenarios"
MAP = HexMap(json.loads((SCENARIOS / "maps/normandy.json").read_text()))
NORMANDY, FALAISE = (json.loads((SCENARIOS / f"{name}-1944.json").read_text())
                     for name in ("normandy", "falaise"))
both = pytest.mark.parametrize("scenario", [NORMANDY, FALAISE], ids=["normandy", "falaise"])


def hex_of(where):
    return MAP.places.get(where, where)


def held(scenario, side):
    """The hexes in which a side's fighting units start."""
    return {hex_of(unit["hex"]) for unit in scenario["units"]
            if unit["side"] == side and "arrives" not in unit and unit["type"] != "commander"}


@both
def test_the_armies_start_apart_and_in_places_of_their_own(scenario):
    assert not held(scenario, "allies") & held(scenario, "germans")
    for unit in scenario["units"]:
        enemy = "germans" if unit["side"] == "allies" else "allies"
        if "arrives" not in unit or scenario is NORMANDY:
            assert hex_of(unit["hex"]) not in map(hex_of, scenario["control"][enemy]), unit


@both
def test_every_unit_has_a_road_to_a_source_of_supply(scenario):
    fortresses = {place["name"] for place in MAP.data["places"] if place["kind"] == "fortress"}
    for side, enemy in zip(scenario["sides"], reversed(scenario["sides"])):
        sources = set(side["depots"]) | fortresses & set(scenario["control"][side["id"]])
        blocked = held(scenario, enemy["id"])
        fed = set().union(*(reach(hex_of(source), lambda here: MAP.by_road(here) - blocked)
                            for source in sources))
        assert [at for at in held(scenario, side["id"]) if not fed & (MAP.around(at) | {at})] == []


@both
@pytest.mark.parametrize("side, enemy_rear, own_rear", [("allies", "Falaise", "Bayeux"),
                                                        ("germans", "Bayeux", "Falaise")])
def test_the_front_is_unbroken_from_the_sea_to_mortain(scenario, side, enemy_rear, own_rear):
    """No march gets through north of Mortain without coming next to one of the side's units."""
    line = held(scenario, side)
    watched = line.union(*map(MAP.around, line))
    last_row = int(MAP.places["Mortain"][2:])
    got_to = reach(MAP.places[enemy_rear], lambda here: (
        there for there in MAP.around(here) - watched
        if not MAP.is_sea(there) and int(there[2:]) <= last_row))
    assert len(got_to) > 20
    assert not got_to & (MAP.around(MAP.places[own_rear]) | {MAP.places[own_rear]})


def test_brittany_lies_open_on_the_first_of_august():
    germans = held(NORMANDY, "germans")
    assert min(distance(MAP.places["Pontorson"], at) for at in germans) >= 4


def test_every_place_has_a_holder_on_the_first_of_august():
    assert sorted(sum(NORMANDY["control"].values(), [])) == sorted(MAP.places)


def test_the_real_armies_repeat_names():
    nations = [force["nationality"][0] for force in NORMANDY["formations"] + NORMANDY["units"]
               if force["name"] == "VIII Corps" or force["name"].startswith("2nd Armo")]
    assert Counter(nations) == {"US": 2, "British": 1, "French": 1, "Canadian": 1}


@both
def test_a_nickname_names_one_force(scenario):
    names = Counter((force["side"], name.lower()) for force in scenario["formations"]
                    + scenario["units"] for name in force.get("nicknames", []))
    assert [name for name, count in names.items() if count > 1] == []


def manuals_commands(scenario_id):
    """The (side, formation) pairs that docs/scenarios.md suggests for generals."""
    manual = (SCENARIOS.parent / "docs/scenarios.md").read_text()
    row = [line for line in manual.splitlines() if line.startswith(f"| `{scenario_id}` |")][-1]
    return [(side, command.split(",")[0].strip())
            for side, cell in zip(("allies", "germans"), row.split("|")[2:])
            for command in cell.split(";") if "commander-in-chief" not in command]


@pytest.mark.parametrize("scenario_id, generals", [("falaise-1944", 4), ("normandy-1944", 8)])
def test_the_manuals_commands_can_be_joined_and_start_in_supply(home, scenario_id, generals):
    home.run("new", "summer", "--scenario", scenario_id)
    commands = manuals_commands(scenario_id)
    assert len(commands) == generals
    for number, (side, command) in enumerate(commands):
        home.run("join", f"general{number}@example.org", "--side", side, "--command", command)
    home.run("start")
    home.run("close")
    units = home.json("state", "--draft")["units"]
    assert units and [unit["name"] for unit in units if unit["unsupplied"]] == []
