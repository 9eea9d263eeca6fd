"""What the daemon costs, through a real Exim and Dovecot: an answer, a backlog, and rest."""

import ctypes
import itertools
import os
import sqlite3
import statistics
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

from measure import ROOT, Figure

sys.path.append(str(ROOT / "tests/system"))
from exercise import Exercise  # noqa: E402
from junk import junk  # noqa: E402
from mocks import Relay  # noqa: E402
from rig import Rig, until  # noqa: E402
from station import Station  # noqa: E402

UNITS = ["4th Infantry", "3rd Armored", "8th Infantry"]
PLACES = ["Avranches", "Granville", "Carentan", "Mortain"]
LONGEST_SECONDS = 300  # that a daemon is left to run, should what is waited for never come
SETTLE_SECONDS = 2  # for the daemon to give back the memory that it has freed
LINGER_SECONDS = 15  # and then to hang up on the SMTP server, and end its spare threads


class Daemon:
    """A running `umpire serve`, with its mail reader."""

    def __init__(self, process):
        self.process = process

    def logs(self, words):
        """Waits for the next line with these words, and gives the time."""
        for line in self.process.stderr:
            if "Warning" in line:
                raise RuntimeError(line)
            if words in line:
                return time.monotonic()
        raise RuntimeError(f"the daemon ended before it said {words!r}")

    def folders(self):
        own = Path(f"/proc/{self.process.pid}")
        return [own, *(Path("/proc", child) for path in own.glob("task/*/children")
                       for child in path.read_text().split())]

    def memory(self, kind):
        """In MiB, for each process."""
        return [int(line.split()[1]) / 1024 for folder in self.folders()
                for line in (folder / "smaps_rollup").read_text().splitlines()
                if line.startswith(f"{kind}:")]

    def descriptors(self):
        return sum(len(os.listdir(folder / "fd")) for folder in self.folders())

    def cpu(self):
        """Seconds that they have run."""
        seconds, clock = 0, ctypes.c_int()
        for folder in self.folders():
            if ctypes.CDLL(None).clock_getcpuclockid(int(folder.name), ctypes.byref(clock)):
                raise RuntimeError(f"{folder} has no clock")
            seconds += time.clock_gettime(clock.value)
        return seconds


class Club(Station):
    """Campaigns with an Allied general each, on the real clock."""

    def __init__(self, directory, rig, campaigns, scenario):
        super().__init__(directory, rig)
        self.now = ""
        self.set("umpire", mails_per_hour=100000, replies_per_day=100000)
        for number in range(campaigns):
            name = f"game{number}"
            self.run("new", name, "--scenario", scenario, "--seed", "bench")
            for command in (["join", f"{name}@rig.test", "--side", "allies"],
                            ["deadline", "+3d"], ["set", "close", "ready"],
                            ["set", "publish", "now"], ["start"]):
                self.run("--campaign", name, *command)
        self.once()
        self.generals = [rig.account(f"game{number}") for number in range(campaigns)]
        self.briefings = [general.next_mail() for general in self.generals]

    def order(self, number, more=""):
        """A reply with one order, above the whole briefing."""
        round_, seat = divmod(number, len(self.generals))
        text = f"{UNITS[round_ % len(UNITS)]} march to {PLACES[round_ % len(PLACES)]}"
        return self.generals[seat].draft_reply(self.briefings[seat], text + more)

    def check_orders(self, count):
        given = self.column("SELECT id FROM input WHERE kind = 'order' AND seat NOT NULL")
        if len(given) != count:
            raise RuntimeError("not every order was accepted")

    def plant(self, mails):
        """Puts them in the mailbox, and has Dovecot index them as its delivery would."""
        self.rig.plant("umpire", mails)
        with self.rig.account("umpire").imap() as client:
            client.select(readonly=True)
            client.fetch("1:*", "(RFC822.SIZE INTERNALDATE)")

    @contextmanager
    def daemon(self):
        with self.spawn("serve", stderr=subprocess.PIPE) as process:
            watchdog = threading.Timer(LONGEST_SECONDS, process.kill)
            watchdog.start()
            try:
                yield Daemon(process)
            finally:
                watchdog.cancel()
                process.kill()


@contextmanager
def club(options, campaigns, scenario="crossroads"):
    rig = Rig(options.scratch / "rig")
    try:
        yield Club(options.scratch, rig, min(campaigns, 2) if options.tiny else campaigns, scenario)
    finally:
        rig.stop()


def acknowledgement(options):
    """From Dovecot's word of a Normandy order until Exim has taken its acknowledgement."""
    numbers = itertools.count()

    def delay():
        time.sleep(0.1)
        imap.passed.clear()
        home.generals[0].send(home.order(next(numbers)))
        sent = daemon.logs("Sent mail")
        return 1000 * (sent - next(when for when, from_server in imap.passed if from_server))

    def delay_after_hanging_up():
        smtp.hang_up()
        return delay()

    with (club(options, 1, "normandy-1944") as home, Relay(home.rig, home.rig.imaps_port) as imap,
          Relay(home.rig, home.rig.smtps_port) as smtp):
        home.set("imap", url=f"imaps://127.0.0.1:{imap.port}")
        home.set("smtp", url=f"smtps://127.0.0.1:{smtp.port}")
        with home.daemon() as daemon:
            daemon.logs("by IDLE")
            yield Figure("The daemon's first", delay(), "ms")
            for name, measure in (("With a new SMTP connection", delay_after_hanging_up),
                                  ("With the connection still open", delay)):
                delays = [measure() for _ in range(options.repeats)]
                yield Figure(name, statistics.median(delays), "ms", 100)
        home.check_orders(next(numbers))


def bare_commit_rate(path, commits):
    with closing(sqlite3.connect(path, isolation_level=None)) as store:
        store.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
                            "CREATE TABLE mail (bytes BLOB)")
        start = time.monotonic()
        for _ in range(commits):
            store.execute("INSERT INTO mail VALUES (?)", [bytes(4096)])
        return commits / (time.monotonic() - start)


def backlog(options):
    """300 orders for 20 campaigns, fetched, stored, acted on and their answers queued."""
    count = 6 if options.tiny else 300
    with club(options, 20) as home:
        home.set("smtp", send_per_day=1)
        home.plant(map(home.order, range(count)))
        bare = bare_commit_rate(options.scratch / "bare.db", 10 * count)
        with home.daemon() as daemon:
            start = daemon.logs("Serving")
            rate = count / (daemon.logs(f"mail {count} from") - start)
            cpu = daemon.cpu()
        home.check_orders(count)
    yield Figure("Mails taken in", rate, "a s")
    yield Figure("Bare SQLite's durable commits", bare, "a s")
    yield Figure("The first over the second", rate / bare, "", at_least=0.1)
    yield Figure("Processor time for each mail", 1000 * cpu / count, "ms")


def flood(options):
    """An order behind 10,000 junk mails of 4 KB."""
    count = 20 if options.tiny else 10000
    with club(options, 1) as home:
        before = home.column("PRAGMA page_count")[0]
        home.plant([*junk(count, home.generals[0].address), home.order(0)])
        with home.daemon() as daemon:
            start = daemon.logs("Serving")
            taken = daemon.logs(f"mail {count + 1} from")
            cpu = daemon.cpu()
        home.check_orders(1)
        grown = (home.column("PRAGMA page_count")[0] - before) * home.column("PRAGMA page_size")[0]
    yield Figure("Until the order is acted on", taken - start, "s")
    yield Figure("Processor time", cpu, "s")
    yield Figure("Growth of the store", grown / 2**20, "MiB")


def idle(options):
    """A daemon with 100 campaigns, for a minute after it has played a turn of each."""
    settle, rest = (0, 0.2) if options.tiny else (SETTLE_SECONDS + LINGER_SECONDS, 60)
    with club(options, 100) as home, home.daemon() as daemon:
        daemon.logs("by IDLE")
        count = len(home.generals)
        home.plant(home.order(number, "\nready") for number in range(count))
        for _ in range(2 * count):
            daemon.logs("Sent mail")
        time.sleep(settle)
        cpu = daemon.cpu()
        time.sleep(rest)
        yield Figure("Processor time at rest", 100 * (daemon.cpu() - cpu) / rest, "%", 0.01)
        yield Figure("Resident memory of the daemon", daemon.memory("Rss")[0], "MiB", 40)
        yield Figure("With its mail reader, shared pages counted once",
                     sum(daemon.memory("Pss")), "MiB", 40)
        home.check_orders(count)


def endurance(options):
    """One daemon plays the soak's game, unkilled: its growth from turn 50 to turn 200."""
    def play(turns):
        while len(exercise.turns) < turns:
            exercise.begin_turn()
            exercise.post()
            until(exercise.is_finished, "the reports")
        time.sleep(0 if options.tiny else SETTLE_SECONDS)
        return sum(daemon.memory("Anonymous")), daemon.descriptors()

    with club(options, 0) as home:
        home.now = f"@{home.clock}"
        exercise = Exercise(home, deadlines=False)
        with home.serving() as served:
            daemon = Daemon(served.process)
            early, late = map(play, (1, 2) if options.tiny else (50, 200))
        exercise.check_whole()
    yield Figure("Private memory, with the mail reader's, at turn 50", early[0], "MiB")
    yield Figure("Its growth", late[0] - early[0], "MiB", 0.5)
    yield Figure("Growth in descriptors", late[1] - early[1], "", 0)


BENCHMARKS = [acknowledgement, backlog, flood, idle, endurance]
