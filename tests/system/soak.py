"""Plays a game through Exim and Dovecot, kills the daemon at random, and audits the game."""
import argparse
import os
import random
import select
import signal
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from exercise import Exercise
from rig import PATIENCE_SECONDS, Rig
from station import Station

# What the daemon had last logged when it was killed.
STAGES = {"Serving": "connecting", "Reading": "caught up", ": taken": "acting on mail",
          "closes": "closing", "is published": "publishing", "Sent mail": "sending"}


def kill_once(exercise, dice):
    """Lets the daemon log some lines and run on a little. Counting lines, and not only time,
    spreads the kills over its work on a machine of any speed. Gives the stage that it was in."""
    lines, mails = dice.randrange(5), dice.randrange(3)
    delay = 0.12 * dice.random() ** 2
    log = b""
    with exercise.station.spawn("serve", stderr=subprocess.PIPE) as process:
        try:
            exercise.post(mails)
            give_up = time.monotonic() + PATIENCE_SECONDS
            while log.count(b"\n") < lines and process.poll() is None:
                assert time.monotonic() < give_up, log
                if select.select([process.stderr], [], [], 0.2)[0]:
                    log += os.read(process.stderr.fileno(), 4096)
                elif b"Reading" in log and not exercise.has_work():
                    break
            time.sleep(delay)
        finally:
            process.kill()
        log = log.decode() + process.stderr.read()
    assert process.returncode == -signal.SIGKILL and "Warning" not in log, log
    place, stage = max((log.rfind(words), stage) for words, stage in STAGES.items())
    return stage if place >= 0 else "starting"


def soak(station, kills, seed, say=lambda words: None):
    """Gives the figures of the run."""
    dice = random.Random(seed)
    exercise = Exercise(station, seed)
    stages = Counter()
    for kill in range(1, kills + 1):
        if exercise.is_finished():
            exercise.begin_turn()
        stages[kill_once(exercise, dice)] += 1
        exercise.note_kill()
        if kill % 50 == 0:
            say(f"{kill} kills, turn {len(exercise.turns)}")
    exercise.finish()
    repeats = exercise.audit()
    assert repeats <= kills
    exercise.check_repeats()
    return {"kills": kills, **{f"  while {stage}": count for stage, count in stages.most_common()},
            "turns": len(exercise.turns),
            "orders": sum(len(orders) for _, orders in exercise.turns),
            "mails to generals": len(exercise.letters()) - repeats,
            "repeats, each with the same Message-ID and text": repeats}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the home and mail there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="umpire-soak-") as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        rig = Rig(folder / "rig")
        try:
            figures = soak(Station(folder, rig), options.kills, options.seed,
                           lambda words: print(words, flush=True))
        finally:
            rig.stop()
    print("The audit found nothing wrong.")
    for name, count in figures.items():
        print(f"{count:6} {name}")


if __name__ == "__main__":
    main()
