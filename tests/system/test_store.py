"""The store guards its own record."""

import sqlite3

import pytest

from harness import PATTON


@pytest.mark.parametrize("table", ["raw", "receipt", "input", "ruling", "draft", "view", "log"])
def test_the_record_is_append_only(game, table):
    game.ask(PATTON, "VIII Corps to Avranches")
    game.run("close")
    game.run("override", "strike 1", "--why", "a test")
    column = game.sql(f"PRAGMA table_info({table})")[0][1]
    for statement in (f"DELETE FROM {table}", f"UPDATE {table} SET {column} = {column} + 100"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            game.sql(statement)


def test_a_newer_store_is_refused_untouched(game):
    game.sql("PRAGMA user_version = 9999")
    before = (game.path / "umpire.db").read_bytes()
    for command in (["state"], ["close"], ["serve", "--once"]):
        assert "newer release" in game.run(*command, status=1).stderr
    assert (game.path / "umpire.db").read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_file_that_is_no_store_is_refused_untouched(home, content):
    (home.path / "umpire.db").write_bytes(content)
    assert "umpire.db" in home.run("status", status=1).stderr
    assert (home.path / "umpire.db").read_bytes() == content


def test_a_fault_while_publishing_publishes_nothing(game):
    game.run("close")
    game.sql("CREATE TRIGGER full BEFORE INSERT ON outbox WHEN new.recipient LIKE 'kluge%' "
             "BEGIN SELECT raise(ABORT, 'the disk is full'); END")
    assert "the disk is full" in game.refused("publish")


@pytest.mark.parametrize("fault, status, outcome", [
    ("raise(ABORT, 'no such order')", 0, "set aside"), ("abs(-9223372036854775808)", 1, "waiting")])
def test_only_a_fault_of_the_mails_own_counts_against_it(game, fault, status, outcome):
    game.sql(f"CREATE TRIGGER fault BEFORE INSERT ON input BEGIN SELECT {fault}; END")
    game.reply(PATTON, "4th Armored to Avranches")
    for _ in range(7):
        game.run("serve", "--once", status=status)
    assert [mail["outcome"] for mail in game.json("inbox")["mail"]] == [outcome]
    game.sql("DROP TRIGGER fault")
    game.run("close")
    assert ("could not be acted on" in game.run("review").stdout) == (outcome == "set aside")
    assert len(game.queue()) == (outcome == "waiting")
