"""Hex geometry on names such as "0101", written apart from the code that it checks."""


def cube(name):
    half = len(name) // 2
    column, row = int(name[:half]), int(name[half:])
    r = row - (column + 1) // 2
    return column, r, -column - r


def distance(a, b):
    return max(abs(p - q) for p, q in zip(cube(a), cube(b)))


def reach(start, onward):
    """All that can be reached from start, where onward(node) gives the next nodes."""
    seen, waiting = {start}, [start]
    while waiting:
        fresh = set(onward(waiting.pop())) - seen
        seen |= fresh
        waiting += fresh
    return seen


class HexMap:
    """A scenario's "map", indexed."""

    def __init__(self, data):
        self.data = data
        self.by_cube = {cube(name): name for name in (
            f"{column:02}{row:02}" for column in range(1, data["columns"] + 1)
            for row in range(1, data["rows"] + 1))}
        self.places = {place["name"]: place["hex"] for place in data["places"]}
        self.terrain = {name: kind for kind, names in data.get("terrain", {}).items()
                        for name in names}
        self.rivers = {river["name"]: [frozenset(edge) for edge in river["edges"]]
                       for river in data.get("rivers", [])}
        self.roads = {frozenset(step) for road in data.get("roads", [])
                      for step in zip(road["hexes"], road["hexes"][1:])}

    def around(self, name):
        q, r, s = cube(name)
        steps = [(1, -1, 0), (1, 0, -1), (0, 1, -1), (-1, 1, 0), (-1, 0, 1), (0, -1, 1)]
        return {self.by_cube.get((q + a, r + b, s + c)) for a, b, c in steps} - {None}

    def is_sea(self, name):
        return self.terrain.get(name) == "sea"

    def by_road(self, name):
        return {other for other in self.around(name) if frozenset((name, other)) in self.roads}

    def corners(self, edge):
        """A hexside's two ends, each as the hexes that meet there; fewer at the map's edge."""
        return {edge | {third} for third in set.intersection(*map(self.around, edge))}

    def bank(self, place, *rivers):
        """The land that can be walked to from a place without crossing those rivers."""
        water = {edge for river in rivers for edge in self.rivers[river]}
        return reach(self.places[place], lambda here: (
            there for there in self.around(here)
            if not self.is_sea(there) and frozenset((here, there)) not in water))

    def bridges(self, river):
        return [edge for edge in self.rivers[river] if edge in self.roads]
