"""Fixtures for the system tests. tests/system/harness.py describes what they give."""

import shutil

import pytest

from harness import GENERALS, Home


@pytest.fixture
def home(tmp_path):
    """A new home with no campaign."""
    made = Home(tmp_path / "home")
    made.run("init", "--address", "umpire@game.example")
    return made


@pytest.fixture(scope="session")
def briefed(tmp_path_factory):
    made = Home(tmp_path_factory.mktemp("briefed") / "home")
    made.run("init", "--address", "umpire@game.example")
    made.run("new", "cobra", "--scenario", "crossroads", "--seed", "test")
    for address, options in GENERALS.items():
        made.run("join", address, *options)
    made.run("start")
    made.serve()
    return made


@pytest.fixture
def game(briefed, tmp_path):
    """Crossroads in turn 1, with the four GENERALS briefed."""
    shutil.copytree(briefed.path, tmp_path / "game")
    return Home(tmp_path / "game")
