test_sources = files('game.c', 'main.c', 'test_battle.c', 'test_courier.c', 'test_play.c', 'test_scenario.c')
