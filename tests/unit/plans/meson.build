test_sources = files('../free/setup.c', '../game.c', 'main.c', 'test_tasks.c')
