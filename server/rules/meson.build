sources += files('registry.c')
subdir('normandy')
