"""The libraries for mail, pictures and the web are loaded only by the commands that use them."""

import platform
import re

import pytest

from harness import PATTON, compose

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="it has no stubs")
HEAVY = {"cairo", "curl-gnutls", "etpan", "gdk_pixbuf-2.0", "gio-2.0", "gmime-3.0", "gnutls",
         "microhttpd", "pango-1.0", "systemd", "xml2"}


def loaded(home, monkeypatch, *command):
    with monkeypatch.context() as patch:
        patch.setenv("LD_DEBUG", "files")
        return set(re.findall(r"calling init: .*/lib(\S+?)\.so", home.run(*command).stderr))


def spoil(library, folder, monkeypatch):
    (folder / library).write_text("not a library")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))


def test_a_command_loads_only_what_it_uses(game, monkeypatch):
    assert loaded(game, monkeypatch, "state") & (HEAVY | {"sqlite3"}) == {"sqlite3"}
    game.run("close")
    assert loaded(game, monkeypatch, "publish") & {"cairo", "etpan"} == {"cairo"}


def test_a_missing_library_is_named_and_changes_nothing(game, tmp_path, monkeypatch):
    game.run("close")
    spoil("libcairo.so.2", tmp_path, monkeypatch)
    for command in "publish", "serve":
        complaint = game.run(command, status=1).stderr
        assert "Cannot load a library" in complaint and "libcairo.so.2" in complaint
    assert game.json("state")["phase"] == "review"
    monkeypatch.undo()
    game.run("publish")


def test_no_mail_is_blamed_for_a_missing_library(game, tmp_path, monkeypatch):
    mail = compose(PATTON, "VIII Corps hold", game.report(PATTON))
    spoil("libxml2.so.2", tmp_path, monkeypatch)
    assert "will be read later" in game.run("deliver", stdin=str(mail)).stderr
    monkeypatch.undo()
    game.run("serve", "--once")
    assert [order["text"] for order in game.json("orders")["orders"]] == ["VIII Corps hold"]
