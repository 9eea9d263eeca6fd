test_sources = files('game.c', 'test_rows.c')
