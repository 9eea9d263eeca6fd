"""Reads a map's places, with their latitudes and longitudes, from a spreadsheet saved as CSV."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

HEADINGS = {"place": "name", "lat": "latitude", "lon": "longitude", "long": "longitude",
            "lng": "longitude"} | dict.fromkeys(
    ("note", "notes", "comment", "comments", "remarks"), "")
REQUIRED = {"name", "latitude", "longitude"}
FLAGS = dict.fromkeys(("yes", "y", "x", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "-"), False)
NUMBER = r"\d+(?:\.\d+)?(?:E[-+]\d\d?)?"
ANGLE = re.compile(
    rf"([-+]?)({NUMBER}) ?°? ?(?:({NUMBER}) ?['′] ?)?(?:({NUMBER}) ?[\"″] ?)?([A-Z]?)")


def heading(cell: str) -> str:
    word = cell.partition("(")[0].strip().casefold()
    return HEADINGS.get(word, word)


def rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each filled row under the header, with its number, by whichever separator gives a header."""
    for separator in ",;\t|":
        header: list[str] = []
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for number, row in enumerate(reader, 1):
            cells = [" ".join(cell.split()) for cell in row]
            if REQUIRED <= set(headings := [heading(cell) for cell in cells]):
                if repeated := [key for key in headings if key and headings.count(key) > 1]:
                    raise ValueError(f'row {number}: there are two columns "{repeated[0]}"')
                header = headings
            elif header and any(cells[len(header):]):
                raise ValueError(f"row {number}: it has more cells than the header")
            elif header and any(cells):
                yield number, {key: cell for key, cell in zip(header, cells) if key and cell}
        if header:
            return
    raise ValueError("there is no header: a row with name, latitude and longitude")


def angle(cell: str, hemispheres: str) -> float:
    """Degrees from 50.85, 50,85, 50.85 N or 50°51′N. The second hemisphere is the negative one."""
    found = ANGLE.fullmatch(cell.upper().replace(",", ".").replace("−", "-"))
    if found is None or found[5] not in hemispheres or (found[1] and found[5]):
        raise ValueError(f'"{cell}" is not degrees, such as 50.85 or 50°51′{hemispheres[0]}')
    size = float(found[2]) + float(found[3] or 0) / 60 + float(found[4] or 0) / 3600
    return -size if found[1] == "-" or found[5] == hemispheres[1] else size


def value(key: str, cell: str) -> Any:
    if key in ("latitude", "longitude"):
        return angle(cell, "NS" if key == "latitude" else "EW")
    if key in ("port", "airfield"):
        return FLAGS.get(cell.casefold(), cell)
    if key == "nicknames":
        return [word.strip() for word in re.split("[;,|]", cell) if word.strip()]
    if key == "objective" and (whole := re.fullmatch(r"(\d+)(?:[.,]0{1,2})?", cell)):
        return int(whole[1])
    return cell.casefold() if key == "kind" else cell


def read_places(text: str) -> list[tuple[int, str, dict[str, Any]]]:
    """Each place's row, name and fields, as a TOML source gives them. Raises ValueError."""
    places = []
    for number, row in rows(text):
        fields = {}
        for key in sorted(REQUIRED | row.keys()):
            try:
                if key not in row:
                    raise ValueError("it is empty")
                fields[key] = value(key, row[key])
            except ValueError as error:
                raise ValueError(f"row {number}, column {key}: {error}") from error
        fields["at"] = [fields.pop("latitude"), fields.pop("longitude")]
        places.append((number, fields.pop("name"), fields))
    return places
