#!/usr/bin/env python3
"""Cuts a map's land outline from a TopoJSON file of the world, and prints it as GeoJSON.

Natural Earth's land is land-10m.json in the npm package world-atlas.
"""

import argparse
import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from geometry import Point, distance_to_line
from hexmap import layout


def shores(topology: Any) -> Iterator[list[Point]]:
    """Each polygon's outer ring, as (longitude, latitude), without its repeated last point."""
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]

    def arc(index: int) -> list[Point]:
        # An arc is a list of steps, and a negative index means that it runs backward.
        steps = topology["arcs"][index if index >= 0 else ~index]
        xs, ys = map(itertools.accumulate, zip(*steps))
        points = [(x * scale[0] + shift[0], y * scale[1] + shift[1]) for x, y in zip(xs, ys)]
        return points if index >= 0 else points[::-1]

    for geometry in topology["objects"]["land"]["geometries"]:
        for polygon in geometry["arcs"]:
            yield [point for index in polygon[0] for point in arc(index)[:-1]]


def clip(ring: list[Point], axis: int, limit: float, sign: int) -> list[Point]:
    """The part of the ring on one side of a parallel or meridian (Sutherland and Hodgman)."""
    kept = []
    for a, b in itertools.pairwise(ring + ring[:1]):
        a_in, b_in = (sign * (point[axis] - limit) >= 0 for point in (a, b))
        if a_in:
            kept.append(a)
        if a_in != b_in:
            along = (limit - a[axis]) / (b[axis] - a[axis])
            kept.append((a[0] + along * (b[0] - a[0]), a[1] + along * (b[1] - a[1])))
    return kept


def simplify(line: list[Point], tolerance: float) -> list[Point]:
    """Drops the points that move the line by less than the tolerance (Douglas and Peucker)."""
    if len(line) < 3:
        return line
    distance, farthest = max((distance_to_line(line[i], (line[0], line[-1])), i)
                             for i in range(1, len(line) - 1))
    if distance <= tolerance:
        return [line[0], line[-1]]
    return simplify(line[:farthest + 1], tolerance)[:-1] + simplify(line[farthest:], tolerance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, help="TopoJSON with an object called land")
    for edge in ("south", "west", "north", "east"):
        parser.add_argument(f"--{edge}", type=float, required=True, metavar="DEGREES")
    parser.add_argument("--tolerance", type=float, default=0.004, metavar="DEGREES",
                        help="detail finer than this is dropped (default %(default)s)")
    options = parser.parse_args()
    try:
        rings = list(shores(json.loads(options.world.read_bytes())))
    except (OSError, ValueError, LookupError, TypeError) as error:
        sys.exit(f"{options.world}: cannot read it as TopoJSON with an object called land: {error}")

    polygons = []
    for ring in rings:
        for bound in ((0, options.west, 1), (0, options.east, -1),
                      (1, options.south, 1), (1, options.north, -1)):
            ring = clip(ring, *bound)
        closed = simplify(ring + ring[:1], options.tolerance)
        if len(closed) > 3:
            polygons.append([[[round(x, 3), round(y, 3)] for x, y in closed]])
    print(layout({"type": "MultiPolygon", "coordinates": polygons}))


if __name__ == "__main__":
    main()
