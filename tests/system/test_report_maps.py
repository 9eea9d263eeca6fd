"""The maps that come with a report, and those that a general asks for."""

from harness import PATTON

def test_the_theatre_is_a_reply_away(game, tmp_path):
    game.run("map", tmp_path / "theatre.png", "--side", "allies")
    for text in "map", "Send me a map of the whole theatre":
        assert game.ask(PATTON, text).parts("image/png") == [(tmp_path / "theatre.png").read_bytes()]
    assert "Say which part" in game.ask(PATTON, "map around").words
