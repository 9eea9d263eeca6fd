test_sources = files('war.c', 'test_rules.c')
