test_sources = files('clock.c', 'config.c', 'main.c', 'schedule.c', 'secret.c')
