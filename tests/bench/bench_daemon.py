"""What the daemon costs, through a real Exim and Dovecot: an answer, a backlog, and rest."""

import itertools
import os
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

from measure import ROOT, Figure

sys.path.append(str(ROOT / "tests/system"))
from junk import junk  # noqa: E402
from mocks import Relay  # noqa: E402
from rig import Rig  # noqa: E402
from station import Station  # noqa: E402

UNITS = ["4th Infantry", "3rd Armored", "8th Infantry"]
PLACES = ["Avranches", "Granville", "Carentan", "Mortain"]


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
        """Seconds that its living threads have run."""
        return sum(int(path.read_text().split()[0]) for folder in self.folders()
                   for path in folder.glob("task/*/schedstat")) / 1e9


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
                            ["deadline", "+3d"], ["start"]):
                self.run("--campaign", name, *command)
        self.once()
        self.generals = [rig.account(f"game{number}") for number in range(campaigns)]
        self.briefings = [general.next_mail() for general in self.generals]

    def order(self, number):
        """A reply with one order, above the whole briefing."""
        round_, seat = divmod(number, len(self.generals))
        text = f"{UNITS[round_ % len(UNITS)]} march to {PLACES[round_ % len(PLACES)]}"
        return self.generals[seat].draft_reply(self.briefings[seat], text)

    def check_orders(self, count):
        if self.column("SELECT count(*) FROM input WHERE kind = 'order'") != [count]:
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
            try:
                yield Daemon(process)
            finally:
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
            yield Figure("The daemon's first, which starts its mail reader", delay(), "ms")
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
        home.check_orders(1)
        grown = (home.column("PRAGMA page_count")[0] - before) * home.column("PRAGMA page_size")[0]
    yield Figure("Until the order is acted on", taken - start, "s")
    yield Figure("Growth of the store", grown / 2**20, "MiB")


def idle(options):
    """A daemon with 100 campaigns: at rest, and after it has answered 500 more mails."""
    def answer(count):
        nonlocal answered
        home.plant(map(home.order, range(answered, answered + count)))
        answered += count
        for _ in range(count):
            daemon.logs("Sent mail")

    answered = 0
    rest = 0.2 if options.tiny else 3
    with club(options, 100) as home, home.daemon() as daemon:
        daemon.logs("by IDLE")
        answer(len(home.generals) * 2)
        time.sleep(rest / 3)
        memory, descriptors, cpu = daemon.memory("Anonymous"), daemon.descriptors(), daemon.cpu()
        time.sleep(rest)
        yield Figure("Processor time at rest", 100 * (daemon.cpu() - cpu) / rest, "%", 0.01)
        yield Figure("Resident memory of the daemon", daemon.memory("Rss")[0], "MiB", 40)
        yield Figure("With its mail reader, shared pages counted once",
                     sum(daemon.memory("Pss")), "MiB", 40)
        answer(len(home.generals) * 5)
        time.sleep(rest / 3)
        yield Figure("Growth of their own memory", sum(daemon.memory("Anonymous")) - sum(memory),
                     "MiB", 1)
        yield Figure("Growth of their descriptors", daemon.descriptors() - descriptors, "", 0)
        home.check_orders(answered)


BENCHMARKS = [acknowledgement, backlog, flood, idle]
