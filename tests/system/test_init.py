"""The questions of `umpire init`."""
import os
import pty
import select
import subprocess
import termios

import pytest

from harness import PROGRAM, Home
from rig import PATIENCE_SECONDS

GMAIL = [("Address", "hq@gmail.com"), ("Time zone", ""), ("now?", ""), ("imap.gmail.com", ""),
         ("smtp.gmail.com", ""), ("Login", "")]


def converse(path, exchanges, *options):
    """Types each answer once its prompt shows. Gives the exit status and the screen."""
    master, terminal = pty.openpty()
    screen = ""
    with subprocess.Popen([PROGRAM, "--home", path, "init", *options], stdin=terminal,
                          stdout=terminal, stderr=terminal) as process:
        try:
            for prompt, answer in exchanges:
                seen = len(screen)
                while prompt not in screen[seen:] or not screen.endswith(": "):
                    assert select.select([master], [], [], PATIENCE_SECONDS)[0], screen
                    screen += os.read(master, 4096).decode()
                os.write(master, (answer if answer == "\x03" else answer + "\n").encode())
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
    while select.select([master], [], [], 0.1)[0]:
        screen += os.read(master, 4096).decode()
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    os.close(master)
    os.close(terminal)
    return process.returncode, screen


def test_answers_on_a_terminal_make_a_home_that_reaches_its_mailbox(rig, tmp_path):
    home = Home(tmp_path / "home")
    status, screen = converse(home.path, [
        ("Address", "umpire"), ("not a plain mail address", " umpire@rig.test "),
        ("Time zone", "Mars"), ("Time zone", "Europe/Paris"), ("now?", "y"),
        ("IMAP", f"{rig.host}:{rig.imaps_port}"), ("SMTP", f"{rig.host}:{rig.smtps_port}"),
        ("Login", ""), ("Password", rig.password)])
    assert status == 0 and "umpire doctor" in screen and rig.password not in screen
    assert (home.path / "password").stat().st_mode & 0o077 == 0
    settings = (home.path / "umpire.ini").read_text()
    assert "\ntime_zone = Europe/Paris\n" in settings and rig.password not in settings
    (home.path / "umpire.ini").write_text(
        settings.replace("#ca_file = ca.pem", f"ca_file = {rig.ca}", 2))
    home.run("doctor")


def test_ctrl_c_at_the_password_makes_nothing_and_leaves_the_echo_on(tmp_path):
    status, screen = converse(tmp_path / "home", [*GMAIL, ("App password", "\x03")])
    assert status == 1 and "nothing was made" in screen
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("options", [["--address", "a@b.example"], ["--json"]])
def test_options_mean_no_questions_even_on_a_terminal(tmp_path, options):
    assert converse(tmp_path / "home", [], *options)[0] == 0


def test_a_pipe_is_asked_only_with_the_flag(tmp_path):
    answers = "hq@club.example\r\n\r\nno\r\n"
    assert Home(tmp_path / "quiet").run("init", stdin=answers).stderr == ""
    Home(tmp_path / "asked").run("init", "--ask", stdin=answers)
    assert "\naddress = hq@club.example\n" in (tmp_path / "asked/umpire.ini").read_text()
