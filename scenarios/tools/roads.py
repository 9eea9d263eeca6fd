"""Lays roads from hex to hex.

A road keeps to the land and near the straight line between its stops. It would rather go round
than cross a river, and a river that lists its bridges gets at most one at each of those places.
"""

import itertools
from collections.abc import Iterator

from geometry import (Hex, Hexside, Point, centre, cheapest_path, distance_to_line, hex_at,
                      hexside, neighbours)
from source import MapError, Road, Source

MAX_STRAY = 4  # hexes from the straight line
# A plain step costs 1.
STRAY_COST = 0.6
SHARED_ROAD_SAVING = 0.25
OLD_BRIDGE_COST = 1
NEW_BRIDGE_COST = 2.5


class Network:
    def __init__(self, source: Source, land: set[Hex], rivers: dict[str, list[Hexside]]) -> None:
        self.grid = source.grid
        self.land = land
        self.laid: set[Hexside] = set()
        self.river_at = {side: river for river in source.rivers for side in rivers[river.name]}
        self.unbuilt = {(river.name, site) for river in source.rivers
                        for site in river.bridges or ()}

    def bridge_site(self, side: Hexside) -> tuple[str, Hex] | None:
        sites = ((self.river_at[side].name, cell) for cell in side)
        return next((site for site in sites if site in self.unbuilt), None)

    def cost(self, side: Hexside) -> float | None:
        """None where a river may not be bridged."""
        river = self.river_at.get(side)
        if side in self.laid:
            return 1 - SHARED_ROAD_SAVING + (OLD_BRIDGE_COST if river else 0)
        if not river:
            return 1
        return 1 + NEW_BRIDGE_COST if river.bridges is None or self.bridge_site(side) else None

    def route(self, start: Point, end: Point) -> list[Hex] | None:
        def steps(cell: Hex) -> Iterator[tuple[Hex, float]]:
            for onward in neighbours(cell):
                stray = distance_to_line(centre(onward), (start, end))
                cost = self.cost(hexside(cell, onward))
                if onward in self.land and stray <= MAX_STRAY and cost is not None:
                    yield onward, cost + STRAY_COST * stray ** 2

        first, last = hex_at(start), hex_at(end)
        starts = [(first, 0)] if first in self.land else []
        return cheapest_path(starts, steps, lambda cell: cell == last)

    def lay(self, road: Road) -> list[list[Hex]]:
        """The stretches of the road that no earlier road has covered."""
        stretches: list[list[Hex]] = []
        for stop, (start, end) in enumerate(itertools.pairwise(road.line), 1):
            route = self.route(start, end)
            if route is None:
                raise MapError(f"{road.title} finds no way by land and bridges from its stop "
                               f"{stop} (hex {self.grid.name(hex_at(start))}) to the next")
            for a, b in itertools.pairwise(route):
                if (side := hexside(a, b)) in self.laid:
                    continue
                self.laid.add(side)
                if side in self.river_at and (site := self.bridge_site(side)):
                    self.unbuilt.remove(site)
                if not stretches or stretches[-1][-1] != a:
                    stretches.append([a])
                stretches[-1].append(b)
        return stretches
