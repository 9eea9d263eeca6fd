test_sources = files('test_template.c')
