"""A long game through the rig, and the audit that shows that no fault has touched it.

The audit plays the same mail again in a copy of the home that nothing disturbs. The generals must
have got just the mail that the copy sends. Other checks do without the copy, so that a bug in both
does not hide."""
import json
import os
import random
import re
from collections import Counter
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.utils import parseaddr

from harness import ROOT, compose
from rig import until

GENERALS = {
    "bradley": ("allies", ["1st Infantry Division", "4th Armored Division"], 2),
    "kluge": ("germans", ["2nd Panzer Division", "275th Infantry Division"], 18),
}


@dataclass(frozen=True)
class Letter:
    """One of the server's mails, as it reached a general."""
    id: str
    to: str
    reply_to: str
    answers: str | None
    turn: int | None  # of a report
    body: bytes

    @staticmethod
    def read(path):
        head, body = path.read_bytes().replace(b"\r\n", b"\n").split(b"\n\n", 1)
        mail = {name.lower(): value.strip() for name, value in message_from_bytes(head).items()}
        turn = b"application/json" in body and re.search(r"\.turn-(\d+)@", mail["references"])
        return Letter(mail["message-id"], parseaddr(mail["to"])[1], parseaddr(mail["reply-to"])[1],
                      mail.get("in-reply-to"), int(turn[1]) if turn else None, body.rstrip())


@dataclass(frozen=True)
class Order:
    id: str
    text: str
    raw: bytes


class Exercise:
    """Odd turns close when all are ready. So do even ones, or with `deadlines` at theirs."""

    def __init__(self, station, seed=1, deadlines=True):
        self.deadlines = deadlines
        self.station, self.rig = station, station.rig
        self.query = station.peek
        self.random = random.Random(seed)
        self.files = {}  # every copy of every Letter, by its file's name
        self.turns = []  # the clock and the Orders of each
        self.unposted = []
        self.cut_off = Counter()  # the kills that found each Message-ID still queued
        scenario = json.loads((ROOT / "scenarios/crossroads.json").read_text())
        path = station.clock.with_name("endless.json")
        path.write_text(json.dumps(scenario | {"turns": 10000, "objectives": []}))
        station.run("new", "exercise", "--scenario", path, "--seed", seed)
        for user, (side, _, _) in GENERALS.items():
            station.run("join", f"{user}@rig.test", "--side", side)
        station.run("schedule", "daily", "20:00")
        for setting in ("close ready", "answer-time none", "remind none"):
            station.run("set", *setting.split())
        station.run("start")
        self.began = station.time
        self.twin = station.copy("twin")
        (self.twin.path / "umpire.ini").write_text("[umpire]\naddress = umpire@rig.test\n")
        station.once()
        until(self.is_reported, "the briefings")

    def letters(self):
        """All that the generals have, with any repeats."""
        for user in GENERALS:
            folder = self.rig.maildir(user) / "new"
            for name in os.listdir(folder) if folder.exists() else []:
                if (user, name) not in self.files:
                    self.files[user, name] = Letter.read(folder / name)
        return list(self.files.values())

    def reports(self):
        """Those for the turn after the last that was begun, by their readers."""
        return {letter.to: letter for letter in self.letters()
                if letter.turn == len(self.turns) + 1}

    def is_reported(self):
        return len(self.reports()) == len(GENERALS)

    def is_finished(self):
        """Whether the generals have the next reports, and the server has nothing left to send."""
        return self.is_reported() and not self.query("SELECT 1 FROM outbox WHERE state = 'queued'")

    def begin_turn(self):
        """Writes the turn's mail. If the deadline is to close it, that passes and the mail is
        posted, so the daemon must not be running."""
        reports = self.reports()
        by_deadline = self.deadlines and len(self.turns) % 2 == 1
        writers = [*GENERALS, *self.random.choices(list(GENERALS), k=2)]
        self.random.shuffle(writers)
        for place, user in enumerate(writers):
            _, units, column = GENERALS[user]
            text = f"{self.random.choice(units)} march to {column + place:02}05"
            last = user not in writers[place + 1:] and not by_deadline
            report = reports[f"{user}@rig.test"]
            mail = compose(report.to, text + "\nready" * last, To=report.reply_to,
                           In_Reply_To=report.id)
            self.unposted.append(Order(mail["Message-ID"], text, mail.as_bytes(policy=policy.SMTP)))
        if by_deadline:
            self.station.move_clock(days=1)
        self.turns.append((self.station.time, list(self.unposted)))
        if by_deadline:
            self.post()

    def post(self, count=None):
        """Sends them through Exim, each once the last is in the mailbox."""
        folder = self.rig.maildir("umpire") / "new"
        for order in self.unposted[:count]:
            before = len(os.listdir(folder)) if folder.exists() else 0
            self.rig.account("bradley").send(message_from_bytes(order.raw, policy=policy.SMTP))
            until(lambda: folder.exists() and len(os.listdir(folder)) > before, "the delivery")
            self.unposted.pop(0)

    def is_published(self):
        return self.query("SELECT turn FROM campaign") == [(len(self.turns) + 1,)]

    def has_work(self):
        """Whether the server has yet to act on or answer anything that has been posted."""
        posted = sum(len(orders) for _, orders in self.turns) - len(self.unposted)
        [(settled, queued)] = self.query("SELECT count(outcome), (SELECT count(*) FROM outbox "
                                         "WHERE state = 'queued') FROM receipt")
        return settled < posted or queued > 0 or not (self.unposted or self.is_published())

    def finish(self):
        self.post()
        with self.station.serving():
            until(self.is_finished, "the reports")

    def check_whole(self):
        """That no turn is half closed or half published, and no mail half acted on."""
        [(phase, turn, turns, drafts, published, views, reports, taken, answers, waiting)] = \
            self.query("""SELECT phase, turn, (SELECT count(*) FROM turn),
                (SELECT count(*) FROM draft), (SELECT count(*) FROM publication),
                (SELECT count(*) FROM view), (SELECT count(*) FROM outbox WHERE kind = 'report'),
                (SELECT count(*) FROM receipt WHERE outcome = 'taken'),
                (SELECT count(*) FROM outbox WHERE kind = 'answer'),
                (SELECT count(*) FROM input JOIN receipt ON receipt.id = receipt
                 WHERE outcome IS NULL) FROM campaign""")
        in_review = phase == 2
        assert (turns, drafts, published) == (turn + 1, turn + in_review, turn), "half a turn"
        assert views == reports == turn * len(GENERALS), "half a publication"
        assert (answers, waiting) == (taken, 0), "half a mail"

    def note_kill(self):
        self.check_whole()
        self.cut_off.update(f"<{row[0]}>" for row in self.query(
            "SELECT message_id FROM outbox WHERE state = 'queued'"))

    def check_repeats(self):
        """That a letter came again only for a kill that found it not yet recorded as sent."""
        for name, copies in Counter(letter.id for letter in self.letters()).items():
            assert copies <= 1 + self.cut_off[name], f"{name} was sent again without cause"

    def play_twin(self):
        """Gives the Letters that an undisturbed server sends."""
        for time, orders in [(self.began, []), *self.turns]:
            self.twin.now = time.isoformat()
            for order in orders:
                self.twin.drop(order.raw)
            self.twin.run("serve", "--once")
        return [Letter.read(path) for path in (self.twin.path / "sent/new").iterdir()]

    def audit(self):
        """Once the turn is finished. Gives the number of letters that arrived more than once."""
        self.check_whole()
        assert self.query("PRAGMA integrity_check") == [("ok",)]
        orders = [order for _, orders in self.turns for order in orders]
        taken = self.query(
            "SELECT outcome, bytes FROM receipt JOIN raw ON receipt = id ORDER BY id")
        assert [(outcome, message_from_bytes(raw)["Message-ID"]) for outcome, raw in taken] == [
            ("taken", order.id) for order in orders], "mail lost, doubled or reordered"
        inputs = self.query("SELECT for_turn, json FROM input WHERE kind = 'order' ORDER BY id")
        assert [(turn, json.loads(order)["text"]) for turn, order in inputs] == [
            (turn, order.text) for turn, (_, orders) in enumerate(self.turns, 1)
            for order in orders], "orders lost, doubled or reordered"

        accepted = len(re.findall(" <= ", self.rig.log("exim-main")))
        until(lambda: len(self.letters()) + len(orders) >= accepted, "Exim's last deliveries")
        letters = set(self.letters())
        assert len(letters) == len({letter.id for letter in letters}), "a repeat that differs"
        assert sorted(letter.answers for letter in letters if letter.answers) == sorted(
            order.id for order in orders), "not one answer to each mail"
        assert sorted((letter.to, letter.turn) for letter in letters if letter.turn) == [
            (f"{user}@rig.test", turn + 1) for user in GENERALS
            for turn in range(len(self.turns) + 1)], "not one report of each turn"
        assert letters == set(self.play_twin()), "not the mail of an undisturbed game"
        assert self.station.json("state") == self.twin.json("state")
        return len(self.letters()) - len(letters)
