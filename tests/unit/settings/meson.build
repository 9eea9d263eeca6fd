test_sources = files('clock.c', 'config.c', 'main.c', 'secret.c')
