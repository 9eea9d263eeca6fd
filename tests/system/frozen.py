"""Homes as earlier releases left them in mid-campaign, one for each ruleset.

Run as a program, this plays and packs those of the built program's format. It never replaces one.
An archive holds the home, the record of a copy that was ended, and shown.json: what that release
printed for each of a list of commands.
"""

import json
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from harness import ROOT, Home

HOMES = ROOT / "tests/data/homes"
REFEREE = "referee@club.example"
TURNS = 4
# One of each is enough, and they are large.
WITH_BACKUP = "marne.tar.xz"
WITH_MAPS = "normandy.tar.xz"
# Each ruleset's scenario, fog and last phase.
GAMES = {
    "normandy": ("falaise-1944", "commander", "open"),
    "free": ("waterloo-1815", None, "open"),
    "marne": ("marne-1914", None, "review"),
    "1914": ("west-1914", None, "open"),
    "marlborough": ("marlborough-1702", None, "review"),
    "st-privat": ("st-privat-1870", "side", "open"),
}


def general(side):
    return f"general@{side}.example"


def thaw(archive, folder):
    """Unpacks an archive. Gives its home, and its pairs of a command and what that showed."""
    with tarfile.open(archive) as packed:
        packed.extractall(folder, [owned_by_us(member) for member in packed])
    return Home(folder / "home"), json.loads((folder / "shown.json").read_text())


def owned_by_us(member):
    member.uid = member.gid = -1
    member.uname = member.gname = ""
    return member


def staff_orders(home, sides):
    """For each side that has any to give, the text of the orders that the staff would give."""
    trial = home.copy("trial")
    to_move = trial.json("state")["to_move"]
    for side in [to_move] if to_move else sides:
        trial.run("staff", "--for", general(side))
    orders = [order for order in trial.json("orders")["orders"] if not order["carried"]]
    shutil.rmtree(trial.path)
    texts = {side: [order["text"] for order in orders if order["side"] == side] for side in sides}
    return {side: "\n".join(lines) for side, lines in texts.items() if lines}


def write_orders(home, sides):
    for side, text in staff_orders(home, sides).items():
        home.reply(general(side), text + "\nI am away on Friday")
    home.serve()


def play(home, scenario, fog, phase, illustrated):
    """Leaves a little of everything that a home can hold. Gives the sides."""
    home.run("init", "--address", "umpire@game.example")
    sides = home.json("new", "frozen", "--scenario", scenario, "--seed", "frozen",
                      *(["--fog", fog] if fog else []))["sides"]
    for side in sides:
        home.run("join", general(side), "--side", side, "--name", f"General {side.title()}")
    home.run("join", REFEREE, "--umpire")
    home.run("observe", "observer@club.example", "--side", sides[0], "--delay", "2")
    home.run("schedule", "every 2 days")
    home.run("set", "reports", "plain")
    home.run("start")
    home.serve()
    for turn in range(1, TURNS + 1):
        write_orders(home, sides)
        home.run("close")
        if turn == 2:
            home.run("override", f"note {sides[0]}: The mayor offers guides", "--why", "colour")
            home.run("override", "strike 1", "--why", "a mistake")
            home.run("withdraw", "2", "--why", "it was sound")
        if turn == 3:
            home.run("publish")
            home.run("rollback", "3", "--why", "a second look")
            home.run("override", "strike 1", "--why", "the courier was lost")
        if turn == TURNS and illustrated:
            home.run("set", "reports", "illustrated")
        home.run("publish")
        home.serve()
    write_orders(home, sides)
    keyless = {"To": "umpire@game.example", "In_Reply_To": None, "References": None}
    home.reply(general(sides[0]), "all units hold", **keyless)
    home.serve()
    if phase == "review":
        home.run("close")
    home.run("invite", "second@club.example", "--umpire")  # The invitation is left unsent.
    return sides


def questions(sides, phase):
    viewers = [[]] + [["--side", side] for side in sides]
    turns = [["--turn", str(turn)] for turn in range(TURNS + 1)]
    turns += [["--draft"]] if phase == "review" else []
    return [["state", *viewer, *turn] for viewer in viewers for turn in turns] + [
        ["orders"], ["rulings"], ["people"], ["log"], ["held"], ["messages"], ["set"],
        ["schedule"], ["inbox", "--all"], ["outbox", "--all"]]


def freeze(archive, scenario, fog, phase):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        home = Home(folder / "home")
        sides = play(home, scenario, fog, phase, illustrated=archive.name == WITH_MAPS)
        shown = [[command, home.json(*command)] for command in questions(sides, phase)]
        (folder / "shown.json").write_text(json.dumps(shown))
        if archive.name == WITH_BACKUP:
            home.run("backup", folder / "backup.db.gz")
        ended = home.copy("ended")
        ended.run("end")
        ended.run("export", folder / "record.json")

        kept = {home.report(general(side)).raw for side in sides}
        for mail in (home.path / "sent/new").iterdir():
            if mail.read_bytes() not in kept:
                mail.unlink()
        shutil.rmtree(home.path / "backups", ignore_errors=True)
        with tarfile.open(archive, "x:xz") as packed:
            for path in sorted(set(folder.iterdir()) - {ended.path}):
                packed.add(path, path.name, filter=anonymous)


def anonymous(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main():
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(Path(scratch, "home"))
        home.run("init")
        [[version]] = home.sql("PRAGMA user_version")
    folder = HOMES / f"format-{version}"
    folder.mkdir(parents=True, exist_ok=True)
    for rules, game in GAMES.items():
        archive = folder / f"{rules}.tar.xz"
        if not archive.exists():
            freeze(archive, *game)
            print(archive.relative_to(ROOT))


if __name__ == "__main__":
    sys.exit(main())
