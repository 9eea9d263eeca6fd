sources += files('gather.c', 'gather_picture.c', 'registry.c', 'rulesets.c', 'schema.c')
subdir('normandy')
subdir('free')
subdir('marne')
