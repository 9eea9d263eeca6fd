"""The daemon as systemd meets it: notices, the watchdog, the journal, reloads and private files."""
import os
import re
import signal
import socket
import subprocess

import pytest

from harness import PATTON, PROGRAM
from rig import PATIENCE_SECONDS, until
from station import MARCH


def test_systemd_is_told_of_each_change_and_the_watchdog_is_fed(local, tmp_path, monkeypatch):
    def news():
        while (notice := manager.recv(4096).decode()) == "WATCHDOG=1":
            pass
        return notice.splitlines()[0]

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path / "notify"))
        manager.settimeout(PATIENCE_SECONDS)
        monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
        monkeypatch.setenv("WATCHDOG_USEC", "150000")
        with local.spawn("serve") as daemon:
            try:
                assert news() == "READY=1"
                assert [manager.recv(4096) for _ in range(2)] == [b"WATCHDOG=1"] * 2
                local.set("umpire", no_such_key=1)
                daemon.send_signal(signal.SIGHUP)
                assert [news(), news()] == ["RELOADING=1", "READY=1"]
                daemon.send_signal(signal.SIGTERM)
                assert news() == "STOPPING=1"
                assert daemon.wait(PATIENCE_SECONDS) == 0
            finally:
                daemon.kill()


def test_lines_for_the_journal_have_priorities(local, tmp_path):
    path = tmp_path / "journal"
    (local.path / "templates").mkdir()
    (local.path / "templates/stray.txt").write_text("x")
    command = [PROGRAM, "--home", local.path, "serve"]
    with path.open("a") as journal:
        env = os.environ | {"JOURNAL_STREAM": f"{path.stat().st_dev}:{path.stat().st_ino}"}
        with subprocess.Popen(command, stderr=journal, env=env) as daemon:
            try:
                until(lambda: "Serving" in path.read_text(), "the start")
                subprocess.run(command, stderr=journal, env=env, check=False)
                elsewhere = subprocess.run(command, capture_output=True, env=env, check=False)
            finally:
                daemon.terminate()
    assert elsewhere.stderr.startswith(b"umpire: ")
    lines = path.read_text().splitlines()
    assert all(re.match("<[346]>[A-Za-z]", line) for line in lines)
    for start in "<4>Faulty templates", "<6>Serving", "<3>Another":
        assert any(line.startswith(start) for line in lines), start


def test_the_log_holds_no_key_password_or_order(rig, station):
    general, briefing = station.brief()
    [key] = station.column("SELECT key FROM person")
    with station.serving() as daemon:
        general.reply(briefing, f"{MARCH}\nThe watchword is marmalade")
        general.next_mail()
        rig.account("umpire").file(f"From: umpire+{key}@rig.test\r\n\r\n{MARCH}\r\n".encode())
        daemon.logs("stranger")
        (station.path / "password").write_text("mistyped-secret\n")
        daemon.process.send_signal(signal.SIGHUP)
        daemon.logs("tried again")
    assert "bradley@rig.test: taken" in daemon.log()
    for secret in key, rig.password, "mistyped-secret", "Avranches", "marmalade":
        assert secret not in daemon.log()


def test_sighup_rereads_the_templates_unless_they_are_faulty(local):
    def reload_with(text):
        masthead.write_text(text)
        count = len(local.sent())
        daemon.process.send_signal(signal.SIGHUP)
        daemon.logs("Serving", count + 1)
        local.reply("bradley@rig.test", "orders")
        until(lambda: len(local.sent()) > count, "the answer")
        return local.sent()[-1].text

    masthead = local.path / "templates/mail/_masthead.txt"
    masthead.parent.mkdir(parents=True)
    local.start("bradley")
    local.once()
    with local.serving() as daemon:
        assert "Tuesday Club" in reload_with("Tuesday Club\n")
        assert "Tuesday Club" in reload_with("Friday {{#club\n")
        assert re.search(r"old templates stay.*_masthead.txt, line 1", daemon.log())


@pytest.fixture
def no_umask():
    usual = os.umask(0)
    yield
    os.umask(usual)


@pytest.mark.usefixtures("no_umask")
def test_every_file_is_private_whatever_the_umask(local):
    local.run("new", "x", "--scenario", "crossroads")
    local.run("join", PATTON, "--side", "allies")
    local.run("start")
    local.once()
    local.run("restore", local.json("backup")["backup"])
    with local.serving():
        until(lambda: len(local.sent()) == 2, "the notice")
        modes = {path: path.stat().st_mode for path in [local.path, *local.path.rglob("*")]}
    assert local.path / "umpire.db-wal" in modes
    assert [path for path, mode in modes.items() if mode & 0o077] == []


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_root_is_kept_out_of_another_users_home(home):
    os.chown(home.path / "umpire.db", 65534, 65534)
    assert "belongs to nobody" in home.refused("backup")
