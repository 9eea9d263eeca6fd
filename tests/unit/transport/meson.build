test_sources = files('maildir.c')
