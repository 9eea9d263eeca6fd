"""Lays rivers along hexsides.

A river runs from corner to corner, as near its line as it can while passing each riverside place
on the stated bank. It touches no other river and no sea until it ends.
"""

import itertools
import math
from collections.abc import Iterator

from geometry import (Grid, Hex, Hexside, centre, cheapest_path, distance_to_line, hex_at, hexside,
                      middle, neighbours)
from source import MapError, River

Corner = tuple[Hex, ...]  # the three hexes that meet there, sorted
Progress = tuple[Corner, int]  # and how many riverside places have been passed

MAX_STRAY = 2.5  # hexes from the line
STEP_COST = 0.2  # beside the square of the distance from the line
END_COST = 3  # for each hex by which either end misses its point


def corners_of(cell: Hex) -> list[Corner]:
    around = neighbours(cell)
    return [tuple(sorted((cell, around[i - 1], around[i]))) for i in range(6)]


def side_between(a: Corner, b: Corner) -> Hexside:
    return hexside(*(cell for cell in a if cell in b))


def next_corners(corner: Corner) -> Iterator[Corner]:
    for a, b in itertools.combinations(corner, 2):
        yield from (other for other in corners_of(a) if b in other and other != corner)


def bank_of(cell: Hex, upstream: Corner, downstream: Corner) -> str:
    (ax, ay), (bx, by), (x, y) = middle(upstream), middle(downstream), centre(cell)
    return "right" if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0 else "left"


def trace(river: River, grid: Grid, sea: set[Hex], laid: dict[str, list[Corner]]) -> list[Corner]:
    taken = {corner for corners in laid.values() for corner in corners}
    arrived = len(river.banks) + 1

    def blocked(corner: Corner) -> bool:
        return corner in taken or any(cell in sea for cell in corner)

    def is_mouth(corner: Corner) -> bool:
        if river.joins:
            return corner in laid[river.joins]
        return corner not in taken and any(cell in sea or cell not in grid for cell in corner)

    def steps(progress: Progress) -> Iterator[tuple[Progress, float]]:
        corner, passed = progress
        if passed == len(river.banks) and is_mouth(corner):
            yield (corner, arrived), END_COST * math.dist(middle(corner), river.line[-1])
        for onward in () if blocked(corner) else next_corners(corner):
            side = side_between(corner, onward)
            stray = distance_to_line(middle(side), river.line)
            banks = [(cell, bank_of(cell, corner, onward)) for cell in side]
            if stray > MAX_STRAY or any(cell == place and bank != wanted for cell, bank in banks
                                        for place, wanted in river.banks):
                continue
            count = passed
            while count < len(river.banks) and river.banks[count] in banks:
                count += 1
            yield (onward, count), STEP_COST + stray ** 2

    spring = river.line[0]
    starts = [((corner, 0), END_COST * math.dist(middle(corner), spring))
              for corner in corners_of(hex_at(spring)) if not blocked(corner)]
    path = cheapest_path(starts, steps, lambda progress: progress[1] == arrived) or []
    corners = [corner for corner, _ in path[:-1]]
    if not corners or len(set(corners)) < len(corners):
        end = f"the {river.joins}" if river.joins else "the sea or the map's edge"
        raise MapError(f'river "{river.name}" finds no way to {end} that keeps near its course, '
                       "passes its places in order on their banks and touches no other water")
    return corners


def lay_rivers(rivers: list[River], grid: Grid, sea: set[Hex]) -> dict[str, list[Hexside]]:
    """Each river's hexsides on the grid, from source to mouth."""
    laid: dict[str, list[Corner]] = {}
    for river in rivers:
        if river.joins and river.joins not in laid:
            raise MapError(f'river "{river.name}" joins "{river.joins}", which must come before it')
        laid[river.name] = trace(river, grid, sea, laid)
    return {name: [side for side in itertools.starmap(side_between, itertools.pairwise(corners))
                   if side[0] in grid and side[1] in grid]
            for name, corners in laid.items()}
