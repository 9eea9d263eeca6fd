"""Drives the built program as its users do: by the shell, and by mail through the Maildirs."""

import email
import email.policy
import itertools
import json
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from email.message import EmailMessage
from email.utils import parseaddr
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("UMPIRE", ROOT / "build" / "umpire")).resolve()
NOW = "2030-03-01T12:00:00Z"

BRADLEY = "bradley@allies.example"
PATTON = "patton@allies.example"
COLLINS = "collins@allies.example"
KLUGE = "kluge@germans.example"
REFEREE = "referee@club.example"
GENERALS = {
    BRADLEY: ["--side", "allies", "--name", "Bradley"],
    PATTON: ["--side", "allies", "--name", "Patton", "--command", "VIII Corps"],
    COLLINS: ["--side", "allies", "--name", "Collins", "--command", "VII Corps"],
    KLUGE: ["--side", "germans", "--name", "Kluge"],
}

serials = itertools.count(1)


class Mail:
    """One mail that the server sent."""

    def __init__(self, path):
        self.raw = path.read_bytes()
        self.message = email.message_from_bytes(self.raw, policy=email.policy.default)
        self.to = parseaddr(self["To"])[1]
        self.reply_to = parseaddr(self["Reply-To"])[1]
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        # All that the mail tells: a short report's attached full one, and any other mail's body.
        self.full = next((part.get_content().replace("\r\n", "\n") for part in self.message.walk()
                          if part.get_filename() == "full-report.txt"), self.text)
        self.words = " ".join(self.full.split())  # as if never wrapped

    def __getitem__(self, header):
        return str(self.message.get(header, "")).strip()

    def __repr__(self):
        return f"<to {self.to}: {self['Subject']}>"

    def parts(self, content_type):
        return [part.get_content() for part in self.message.walk()
                if part.get_content_type() == content_type]

    @property
    def state(self):
        """A report's JSON; None for any other mail."""
        return next((json.loads(part) for part in self.parts("application/json")), None)


def compose(sender, text, answering=None, **headers):
    """What a mail client makes of Reply. A header given as None is left out."""
    fields = {"From": sender, "To": "umpire@game.example", "Subject": "Orders",
              "Message-ID": f"<{next(serials)}@client.example>"}
    if answering is not None:
        fields |= {"To": answering.reply_to, "Subject": "Re: " + answering["Subject"],
                   "In-Reply-To": answering["Message-ID"],
                   "References": answering["References"] + " " + answering["Message-ID"]}
    fields |= {name.replace("_", "-"): value for name, value in headers.items()}
    message = EmailMessage(policy=email.policy.default.clone(max_line_length=998))
    for name, value in fields.items():
        if value is not None:
            message[name] = value
    message.set_content(text)
    return message


class Home:
    """A home, with a clock that stands at `now`."""

    def __init__(self, path):
        self.path = Path(path)
        self.now = NOW
        self.program = [PROGRAM]

    def run(self, *arguments, stdin="", status=0):
        """Runs a command, which must exit with that status."""
        done = subprocess.run(
            [*self.program, "--home", self.path, *map(str, arguments)], capture_output=True,
            input=stdin if isinstance(stdin, bytes) else stdin.encode(), check=False, timeout=120,
            env=os.environ | {"UMPIRE_NOW": self.now, "G_DEBUG": "fatal-criticals"})
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, f"{arguments}: {done.stderr}{done.stdout}"
        return done

    def json(self, *arguments, stdin=""):
        return json.loads(self.run(*arguments, "--json", stdin=stdin).stdout)

    def refused(self, *arguments, stdin=""):
        """Runs a command that must be refused and change nothing. Returns the cause."""
        before = self.dump()
        cause = self.run(*arguments, stdin=stdin, status=1).stderr
        assert self.dump() == before
        return cause

    def order(self, address, text, *options):
        return self.json("order", "--as", address, *options, stdin=text)["lines"]

    def queue(self):
        """The turn's orders in full, as they will run."""
        return [order["understood"] for order in self.json("orders")["orders"]]

    def unit(self, name, *options):
        return next(unit for unit in self.json("state", *options)["units"] if unit["name"] == name)

    def play(self):
        """Closes and publishes the turn. Returns the mail that this sends."""
        self.run("close")
        self.run("publish")
        return self.serve()

    def follow_advice(self, reports, pattern, least=1):
        """Each report's reader asks his staff, and mails back the lines that fit the pattern."""
        for address, report in reports.items():
            self.reply(address, "advice", report)
        for advice in self.serve():
            draft = advice.text.split("Your standing orders")[0]
            orders = re.findall(pattern, draft, re.MULTILINE)
            assert len(orders) >= least, advice.text
            self.reply(advice.to, "\n".join(orders), advice)
        answers = self.serve()
        assert len(answers) == len(reports)
        for answer in answers:
            assert "Accepted" in answer.text and "Refused" not in answer.text, answer.text

    def assert_replays(self):
        """Ends the campaign, whose record must verify."""
        self.run("end")
        self.run("export", self.path / "record.json")
        assert "replay exactly" in self.run("verify", self.path / "record.json").stdout

    def configure(self, **settings):
        """Replaces the [umpire] section's settings, but for the address."""
        lines = [f"{key} = {value}\n" for key, value in settings.items()]
        (self.path / "umpire.ini").write_text(
            "[umpire]\naddress = umpire@game.example\n" + "".join(lines))

    def copy(self, name):
        twin = Home(shutil.copytree(self.path, self.path.parent / name))
        twin.now = self.now
        return twin

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path / "umpire.db")) as store, store:
            return store.execute(statement, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.path / "umpire.db")) as store:
            return list(store.iterdump())

    def sent(self, address=None):
        """All mail sent so far, oldest first."""
        mails = map(Mail, sorted((self.path / "sent" / "new").iterdir()))
        return [mail for mail in mails if address in (None, mail.to)]

    def report(self, address):
        return [mail for mail in self.sent(address) if mail.state is not None][-1]

    def serve(self):
        """One round of the daemon's. Returns the mail that it sent."""
        folder = self.path / "sent" / "new"
        before = set(folder.iterdir())
        self.run("serve", "--once")
        return [Mail(path) for path in sorted(set(folder.iterdir()) - before)]

    def drop(self, message):
        """Puts a mail in the inbox, behind all that is there."""
        serial = next(serials)
        path = self.path / "inbox" / "tmp" / f"{serial}.test"
        path.write_bytes(bytes(message))
        os.utime(path, (2_000_000_000 + serial, 2_000_000_000 + serial))
        path.rename(path.parents[1] / "new" / path.name)

    def reply(self, address, text, answering=None, **headers):
        """Drops a general's reply to that mail, or to his last report."""
        self.drop(compose(address, text, answering or self.report(address), **headers))

    def ask(self, address, text, answering=None, **headers):
        """Replies, and returns the one answer that he gets."""
        self.reply(address, text, answering, **headers)
        [answer] = [mail for mail in self.serve() if mail.to == address]
        return answer
