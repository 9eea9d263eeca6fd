"""What a turn costs: at a great size, as it grows, and in the main campaign."""

import json

from armies import Armies
from measure import Cost, Figure, Home


def new_home(path, scenario):
    home = Home(path)
    home.run("init")
    home.run("new", "bench", "--scenario", scenario, "--seed", "bench")
    return home


def give_orders(home, armies, units, turn=1, fighting=True):
    for general, text in armies.orders(units, turn, fighting).items():
        lines = home.json("order", "--as", general.address, stdin=text)["lines"]
        accepted = sum(line["status"] == "accepted" for line in lines)
        if turn == 1 and accepted != text.count("\n"):
            raise RuntimeError(f"only {accepted} of {general.army}'s orders were accepted")


def muster(path, armies, fighting=True):
    """A home with plain reports, in which every division has its order for turn 1."""
    scenario = armies.scenario()
    file = path.with_suffix(".json")
    file.write_text(json.dumps(scenario))
    home = new_home(path, file)
    home.run("set", "reports", "plain")
    for general in armies.generals:
        home.run("join", general.address, "--side", general.side, "--command", general.army)
    home.run("start")
    give_orders(home, armies, scenario["units"], fighting=fighting)
    return home


def play(home, readers, repeats):
    """The median cost of closing and publishing the open turn, each time in a fresh copy."""
    def reports(where):
        return sum(mail["kind"] == "report" for mail in where.json("outbox")["mail"])

    costs = []
    for _ in range(repeats):
        copy = home.copy("played")
        costs.append(copy.measure("close") + copy.measure("publish"))
    if reports(copy) - reports(home) != readers:
        raise RuntimeError("not every general's report was queued")
    return Cost.median(costs)


def large(options):
    """10,000 units on 4,096 hexes, for 100 generals."""
    armies = Armies(4, 10, 100) if options.tiny else Armies()
    home = muster(options.scratch / "home", armies)
    yield from play(home, len(armies.generals), options.repeats).figures("The turn", 0.35, 64)


BENCHMARKS = [large]
