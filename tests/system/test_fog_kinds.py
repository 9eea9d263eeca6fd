"""The three kinds of fog, as generals meet them."""

from harness import BRADLEY, COLLINS, GENERALS, PATTON


def begin(home, fog):
    home.run("new", "cobra", "--scenario", "crossroads", "--seed", "test", "--fog", fog)
    for address, options in GENERALS.items():
        home.run("join", address, *options)
    home.run("start")
    home.serve()
    return home


def where(game, reader, name):
    return next(unit["hex"] for unit in game.report(reader).state["units"] if unit["name"] == name)


def test_open_fog_shows_every_enemy_by_name(home):
    state = begin(home, "open").report(BRADLEY).state
    truth = home.json("state", "--side", "germans")["units"]
    assert ({(contact["name"], contact["hex"]) for contact in state["contacts"]}
            == {(unit["name"], unit["hex"]) for unit in truth})


def test_a_commander_hears_of_the_rest_a_turn_later(home):
    game = begin(home, "commander")
    idle = game.copy("idle")
    game.order(PATTON, "4th Armored march to 1005")
    game.play()
    idle.play()
    assert where(game, PATTON, "4th Armored Division") == "1005"
    assert game.report(PATTON).state["contacts"] != game.report(COLLINS).state["contacts"]
    assert game.report(COLLINS).raw == idle.report(COLLINS).raw
    assert where(game, BRADLEY, "4th Armored Division") == "0505"
    game.play()
    assert where(game, COLLINS, "4th Armored Division") == "1005"
    assert "4th Armored Division" in game.report(COLLINS).words.split("Last turn, elsewhere")[1]


def test_an_unknown_fog_is_refused(home):
    assert "side, open or commander" in home.refused("new", "x", "--scenario", "crossroads",
                                                     "--fog", "thick")
