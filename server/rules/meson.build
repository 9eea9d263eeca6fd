sources += files('registry.c')
