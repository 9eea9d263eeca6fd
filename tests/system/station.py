"""A home that is served through the rig."""
import os
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from datetime import datetime, timedelta, timezone

from harness import Home
from rig import PATIENCE_SECONDS, until

MARCH = "4th Armored Division march to Avranches"


class Daemon:
    def __init__(self, process, log_path):
        self.process = process
        self.log_path = log_path

    def log(self):
        return self.log_path.read_text()

    def logs(self, words, times=1):
        """Waits for the words."""
        def seen():
            assert self.process.poll() is None, self.log()
            return self.log().count(words) >= times
        until(seen, f"{words!r} in {self.log_path}")


class Station(Home):
    """On a clock that stands still until it is moved. With no rig, it uses its Maildirs."""

    def __init__(self, directory, rig=None):
        super().__init__(directory / "home")
        self.rig = rig
        self.clock = directory / "now"
        self.time = datetime(2031, 5, 6, 9, tzinfo=timezone.utc)
        self.now = f"@{self.clock}"
        self.settings = {"umpire": {"address": "umpire@rig.test"}}
        self.move_clock()
        self.run("init", "--address", "umpire@rig.test")
        if rig:
            (self.path / "password").touch(0o600)
            (self.path / "password").write_text(rig.password + "\n")
            login = {"user": "umpire@rig.test", "password_file": "password", "ca_file": rig.ca}
            self.set("imap", url=f"imaps://{rig.host}:{rig.imaps_port}/INBOX", **login)
            self.set("smtp", url=f"smtps://{rig.host}:{rig.smtps_port}", **login)

    def set(self, section, **keys):
        """None removes a key."""
        self.settings.setdefault(section, {}).update(keys)
        (self.path / "umpire.ini").write_text("".join(
            f"[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in values.items()
                                    if value is not None)
            for name, values in self.settings.items()))

    def move_clock(self, **span):
        self.time += timedelta(**span)
        self.clock.with_suffix(".next").write_text(self.time.isoformat())
        self.clock.with_suffix(".next").replace(self.clock)

    def spawn(self, *arguments, **streams):
        return subprocess.Popen([*self.program, "--home", self.path, *arguments], text=True,
                                env=os.environ | {"UMPIRE_NOW": self.now}, **streams)

    def once(self, status=0):
        """Gives what it says."""
        return self.run("serve", "--once", status=status).stderr

    def start(self, *users):
        """Starts Crossroads with these users as Allied generals."""
        self.run("new", "exercise", "--scenario", "crossroads", "--seed", "1")
        for user in users:
            self.run("join", f"{user}@rig.test", "--side", "allies")
        self.run("start")

    def brief(self):
        """Starts it with one general. Gives his account and his briefing."""
        self.start("bradley")
        self.once()
        general = self.rig.account("bradley")
        return general, general.next_mail()

    def orders(self):
        return [entry["text"] for entry in self.json("orders")["orders"]]

    def peek(self, query):
        """Reads the store, and leaves its journal for the daemon to find."""
        with closing(sqlite3.connect(f"file:{self.path}/umpire.db?mode=ro", uri=True)) as store:
            return store.execute(query).fetchall()

    def column(self, query):
        return [row[0] for row in self.sql(query)]

    def origins(self):
        """Of all the mail that has been taken in."""
        return self.column("SELECT origin FROM receipt ORDER BY id")

    def outbox(self, user):
        """The state of each mail to the user, and the attempts made."""
        return self.column("SELECT state || ' ' || attempts FROM outbox "
                           f"WHERE recipient = '{user}@rig.test' ORDER BY id")

    @contextmanager
    def serving(self):
        """Runs the daemon, and checks that SIGTERM then stops it cleanly."""
        path = self.path.with_name("serve.log")
        with path.open("w") as log, self.spawn("serve", stderr=log) as process:
            try:
                daemon = Daemon(process, path)
                daemon.logs("Serving")
                yield daemon
                process.send_signal(signal.SIGTERM)
                assert process.wait(PATIENCE_SECONDS) == 0, daemon.log()
                assert daemon.log().endswith("Stopped.\n")
            finally:
                process.kill()
