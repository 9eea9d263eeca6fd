"""An organiser's own scenario: starting it, checking it, its schema and its picture."""

import io
import json
import random
import re
import struct
import zlib

import jsonschema
import pytest
from PIL import Image, ImageDraw

from harness import ROOT, Home

SCHEMA = json.loads((ROOT / "schema/scenario.json").read_text())
SHIPPED = [path for path in sorted((ROOT / "scenarios").glob("*.json"))
           if "base" not in json.loads(path.read_text())]
CROSSROADS = (ROOT / "scenarios/crossroads.json").read_text()


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """The program, run in an empty folder with no home."""
    monkeypatch.chdir(tmp_path)
    return Home(tmp_path / "home")


def faults(shell, text):
    (shell.path.parent / "s.json").write_text(text if isinstance(text, str) else json.dumps(text))
    return shell.run("scenario", "check", "s.json", status=1).stderr.removeprefix(
        "umpire: ").splitlines()


def test_a_new_scenario_is_sound_and_is_drawn_with_no_home(shell, tmp_path):
    shell.run("scenario", "new", "mine")
    assert shell.json("scenario", "check", "mine")["units"] == 3
    shell.run("scenario", "map", "mine", "map.png")
    assert Image.open("map.png").width >= 1080 and not shell.path.exists()
    (tmp_path / "mine/units.csv").write_text("my work")
    (tmp_path / "mine/combat.csv").unlink()
    assert "exists already" in shell.run("scenario", "new", "mine", status=1).stderr
    assert (tmp_path / "mine/units.csv").read_text() == "my work"
    assert not (tmp_path / "mine/combat.csv").exists()


def test_a_shipped_scenario_is_copied_with_its_map(shell, tmp_path):
    made = shell.json("scenario", "new", "mine", "--from", "falaise-1944")
    assert made["files"] == ["maps/normandy.json", "scenario.json"]
    path = tmp_path / "mine/maps/normandy.json"
    path.write_text(path.read_text().replace('"hex_km": 8', '"hex_km": 0'))
    assert re.search(r"mine/maps/normandy.json: line \d: map.hex_km: must be",
                     shell.run("scenario", "check", "mine", status=1).stderr)
    assert "crossroads" in shell.run("scenario", "new", "x", "--from", "waterlo", status=1).stderr


def test_one_run_names_every_fault_with_its_line(shell):
    slips = [('"0102", "0103"', '"0103"', "0101 and 0103 do not touch"),
             ('"parent": "VIII Corps"', '"parent": "VIIII Corps"', 'no formation "VIIII Corps"'),
             ('"hex": "1802", "strength"', '"hex": "2410", "strength"', "2410 is in the sea"),
             ('"turns": 12', '"turns": "12"', 'with no quotation marks, not "12"'),
             ('"experience": 5', '"experiance": 5', 'did you mean "experience"?')]
    text = CROSSROADS.replace('"terrain": {', '"terrain": {"sea": ["2410"], ')
    for old, new, _ in slips:
        text = text.replace(old, new, 1)
    found = faults(shell, text)
    assert len(found) == len(slips)
    for old, _, cause in slips:
        line = CROSSROADS[:CROSSROADS.index(old)].count("\n") + 1
        assert any(fault.startswith(f"s.json: line {line}: ") and cause in fault for fault in found)


@pytest.mark.parametrize("text, cause", [
    ('{"a":\n' + "[" * 1_000_000, "line 2: brackets are nested deeper than the limit of 32"),
    ('{"a": "' + "[" * 40 + '"}', "format: is missing"),
    ("{}" + " " * (16 << 20), "larger than the limit of 16777216 bytes"),
    ('{"a": [1, 2,\n]}', "remove the comma before it"),
    ('{"a": 1\n"b": 2}', "is a comma missing?"),
    ("{“a”: 1}", "use straight double quotes"),
    ("", "the file is empty"),
], ids=range(7))
def test_a_file_that_cannot_be_read_gets_its_cause(shell, text, cause):
    assert cause in faults(shell, text)[0]


def numbers(table, path=()):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from numbers(value, (*path, key))
        elif isinstance(value, int):
            yield table, key, ".".join((*path, key))


@pytest.mark.parametrize("path", sorted((ROOT / "server/rules").glob("*/tables.json")),
                         ids=lambda path: path.parent.name)
def test_every_number_of_a_ruleset_is_read_from_the_scenario(shell, path):
    scenario = next(scenario for scenario in (json.loads(file.read_text()) for file in SHIPPED)
                    if path.parent.name.endswith(scenario["rules"].replace("-", "")))
    scenario["tables"] = json.loads(path.read_text())
    changed = list(numbers(scenario["tables"]))
    for table, key, _ in changed:
        table[key] = 123_456_789
    found = "\n".join(faults(shell, scenario))
    assert [name for _, _, name in changed if f"tables.{name}: must be" not in found] == []


def test_the_schema_is_what_the_declarations_give(shell):
    assert json.loads(shell.run("scenario", "schema").stdout) == SCHEMA, \
        "run: umpire scenario schema > schema/scenario.json"
    jsonschema.Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", [*SHIPPED, ROOT / "scenarios/template/scenario.json"],
                         ids=lambda path: path.stem)
def test_shipped_scenarios_keep_to_the_schema(path):
    scenario = json.loads(path.read_text())
    if isinstance(scenario["map"], str):
        scenario["map"] = json.loads((path.parent / scenario["map"]).read_text())
    jsonschema.Draft7Validator(SCHEMA).validate(scenario)


@pytest.mark.parametrize("old, new", [
    ('"experience": 5', '"experiance": 5'), ('"strength": 40', '"strength": 400'),
    ('"type": "armor", ', ""), ('"turns"', '"tables": {"battle": {"rivr": 1}}, "turns"')])
def test_the_schema_refuses_what_the_program_refuses(shell, old, new):
    text = CROSSROADS.replace(old, new, 1)
    assert faults(shell, text)
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(json.loads(text))


def test_the_schema_has_exactly_the_fields_that_the_program_allows(shell):
    scenario = json.loads(CROSSROADS)
    ground = scenario["map"]
    ground["labels"] = [{"text": "Maine", "at": [1, 1]}]
    scenario["seats"] = [{"name": "Chief", "side": "allies"}]
    core = {name: part.get("properties") for name, part in SCHEMA["definitions"].items()}
    own = next(branch["then"]["properties"] for branch in SCHEMA["allOf"]
               if branch["if"]["properties"]["rules"]["const"] == scenario["rules"])
    pairs = [(scenario, own), (ground, core["map"]), (scenario["seats"][0], core["seat"]),
             (ground["terrain"], core["map"]["terrain"]["properties"]),
             (ground["places"][0], own["map"]["properties"]["places"]["items"]["properties"]),
             *((ground[f"{name}s"][0], core[name]) for name in ("road", "river", "label")),
             *((scenario[key][0], own[key]["items"]["properties"])
               for key in ("sides", "formations", "units"))]
    for number, (part, _) in enumerate(pairs):
        part[f"unheard_of_{number}"] = 1
    allowed = dict(re.findall(r"unheard_of_(\d+): .* allowed are (.*)",
                              "\n".join(faults(shell, scenario))))
    for number, (_, fields) in enumerate(pairs):
        assert set(re.split(", | and ", allowed[str(number)])) == fields.keys() - {
            "comment", "$schema", "options", "without", "crop"}


def spotted():
    """White, with a magenta spot on hex 0604 of a grid of 60 pixels from (100, 70)."""
    picture = Image.new("RGB", (700, 500), "white")
    x, y = 100 + 5 * 60 * 3**0.5 / 2, 70 + 3.5 * 60
    ImageDraw.Draw(picture).ellipse((x - 12, y - 12, x + 12, y + 12), fill="magenta")
    return picture


def centre_of(chart, wanted):
    picture = Image.open(chart).convert("RGB")
    spots = [divmod(index, picture.width)[::-1] for index, pixel in enumerate(picture.getdata())
             if wanted(*pixel)]
    return [sum(axis) / len(spots) for axis in zip(*spots)]


def over_picture(shell, name, **changes):
    shell.run("scenario", "new", "mine")
    path = shell.path.parent / "mine/scenario.json"
    scenario = json.loads(path.read_text())
    scenario["map"] |= {"columns": 9, "rows": 6, "picture": {
        "file": f"../{name}", "origin": [100, 70], "hex_size": 60} | changes}
    path.write_text(json.dumps(scenario))


@pytest.mark.parametrize("form", ["png", "transparent", "jpeg", "sideways", "fine"])
def test_the_grid_lies_where_it_is_put_on_the_campaigns_own_copy(shell, tmp_path, form):
    picture, exif = spotted(), Image.Exif()
    if form == "sideways":
        picture, exif[0x112] = picture.transpose(Image.Transpose.ROTATE_90), 6
    if form == "transparent":
        picture.putalpha(picture.getchannel("G").point(lambda green: 255 - green))
    scale = 3 if form == "fine" else 1
    picture = picture.resize((picture.width * scale, picture.height * scale))
    picture.save("p", "JPEG" if form in ("jpeg", "sideways") else "PNG", exif=exif)
    over_picture(shell, "p", origin=[100 * scale, 70 * scale], hex_size=60 * scale)
    with open("mine/places.csv", "a") as places:
        places.write("Spot,0604\n")
    shell.run("init", "--address", "umpire@game.example")
    shell.run("new", "c", "--scenario", "mine")
    (tmp_path / "p").unlink()
    shell.run("map", "map.png")
    chart = Image.open("map.png").convert("RGB")
    # The town's white disc is drawn at the hex's centre, so the spot must make a ring round it.
    x, y = map(round, centre_of("map.png", lambda red, green, blue: min(red, blue) > green + 120))
    assert min(chart.getpixel((x, y))) > 200
    for dx, dy in (17, 0), (0, -17), (0, 17), (-17, 0):
        assert any(chart.getpixel((x + dx + shift, y + dy))[1] < 130 for shift in (-2, 0, 2))


def test_the_template_fits_a_grid_with_six_figure_numbers(shell):
    Image.new("RGB", (1000, 100)).save("p.png")
    shell.run("scenario", "new", "mine", "--picture", "p.png", "--hex-size", "10")
    checked = shell.json("scenario", "check", "mine")
    assert (checked["columns"], checked["rows"]) == (115, 10)


def test_a_campaign_on_a_picture_can_be_exported_and_verified(shell):
    spotted().save("p.png")
    over_picture(shell, "p.png")
    shell.run("init", "--address", "umpire@game.example")
    shell.run("new", "c", "--scenario", "mine")
    shell.run("autoplay", "--turns", "1")
    shell.run("end")
    shell.run("export", "record")
    assert shell.json("verify", "record")["replayed"] >= 1


def test_a_picture_of_noise_still_makes_a_map_within_the_limit(shell):
    Image.frombytes("RGB", (350, 250), random.Random(1).randbytes(350 * 250 * 3)).resize(
        (700, 500)).save("p.png")
    over_picture(shell, "p.png")
    shell.run("scenario", "map", "mine", "map.png", "--around", "Eastgate")
    with open("map.png", "rb") as chart:
        assert 100_000 < len(chart.read()) <= 250_000


def saved(kind):
    file = io.BytesIO()
    spotted().save(file, kind)
    return file.getvalue()


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0)
    return saved("PNG")[:12] + header + struct.pack(">I", zlib.crc32(header)) + saved("PNG")[33:]


@pytest.mark.parametrize("data, changes, cause", [
    (saved("GIF"), {}, "neither a PNG nor a JPEG"),
    (b"", {}, "neither a PNG nor a JPEG"),
    (saved("JPEG")[:-900], {}, "damaged or cut short"),
    (saved("PNG")[:-300], {}, "damaged or cut short"),
    (huge_png(), {}, "it is 30000 by 30000 pixels, and the limits are"),
    (saved("PNG"), {"origin": [900, 70]}, "outside the picture, which is 700 by 500"),
    (saved("PNG"), {"origin": "top"}, "picture.origin: must be pixels"),
    (saved("PNG"), {"hex_size": 0}, "picture.hex_size: must be from 8"),
    (saved("PNG"), {"file": "lost.png"}, "mine/lost.png: No such file"),
], ids=range(9))
def test_a_bad_picture_gets_its_cause(shell, tmp_path, data, changes, cause):
    (tmp_path / "p").write_bytes(data)
    over_picture(shell, "p", **changes)
    assert cause in shell.run("scenario", "check", "mine", status=1).stderr
