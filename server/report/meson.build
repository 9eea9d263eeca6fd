sources += files(
  'describe.c',
  'digest.c',
  'guide.c',
  'hindsight.c',
  'letter.c',
  'markup.c',
  'markup_text.c',
  'pack.c',
  'phrase.c',
  'recipient.c',
  'report.c',
  'state.c',
)
subdir('map')
