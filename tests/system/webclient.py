"""A home's web pages, served on a free port, and a plain HTTP visitor to them."""

import http.client
import json
import re
import socket
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from station import Station


class Site:
    """Runs any home's daemon as a station does."""
    spawn, serving = Station.spawn, Station.serving

    def __init__(self, home):
        self.path, self.now, self.program = home.path, home.now, home.program


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def served(home, settings=""):
    """Turns the pages on and runs the daemon. Sets home.port."""
    home.port = free_port()
    with (home.path / "umpire.ini").open("a") as ini:
        ini.write(f"\n[web]\nport = {home.port}\n{settings}\n")
    with Site(home).serving() as daemon:
        daemon.logs("The web pages are at")
        yield daemon


def link_for(home, address=None):
    """As the shell prints it. With no address, the organiser's."""
    return home.json("web", *filter(None, [address]))["link"]


class Answer:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()
        self.text = self.body.decode(errors="replace")

    def json(self):
        assert self.status == 200, self.text
        return json.loads(self.body)


class Visitor:
    """Keeps its cookie, and follows no redirect. It talks only to the home's own port."""

    def __init__(self, home, host=None):
        self.home = home
        self.headers = {"Host": host or f"127.0.0.1:{home.port}"}
        self.guard = ""

    def send(self, method, target, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.home.port, timeout=60)
        connection.request(method, target, body, self.headers | (headers or {}))
        answer = Answer(connection.getresponse())
        connection.close()
        if cookie := answer.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        return answer

    def get(self, path, **fields):
        return self.send("GET", f"{path}?{urlencode(fields)}" if fields else path)

    def post(self, path, headers=None, **fields):
        return self.send("POST", path, urlencode({"guard": self.guard} | fields), headers)

    def enter(self, link):
        """Presses the button on the link's page."""
        answer = self.post("/enter", t=urlsplit(link).query.removeprefix("t="))
        if answer.status == 303:
            self.guard = re.search(r'name="guard" value="(\w+)"', self.get("/").text)[1]
        return answer

    def as_(self, address=None):
        assert self.enter(link_for(self.home, address)).status == 303
        return self

    @property
    def is_signed_in(self):
        return "Sign out" in self.get("/").text

    def read(self):
        """The fields with which a command names the draft that is now in review."""
        review = self.get("/desk/review").json()
        return {"turn": review["turn"], "draft": review.get("draft", 0)}
