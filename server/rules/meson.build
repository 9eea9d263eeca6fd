sources += files('registry.c', 'rulesets.c')
subdir('normandy')
subdir('free')
