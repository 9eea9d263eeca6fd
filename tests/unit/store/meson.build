test_sources = files('test_store.c')
