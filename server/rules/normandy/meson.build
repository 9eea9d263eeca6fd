sources += files(
  'attributes.c',
  'events.c',
  'load.c',
  'normandy.c',
  'pieces.c',
  'tables.c',
  'verbs.c',
)
