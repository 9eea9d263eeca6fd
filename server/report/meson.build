sources += files(
  'hindsight.c',
  'describe.c',
  'digest.c',
  'letter.c',
  'markup.c',
  'markup_text.c',
  'pack.c',
  'phrase.c',
  'report.c',
  'state.c',
)
subdir('map')
