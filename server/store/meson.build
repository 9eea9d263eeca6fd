sources += files(
  'archive.c',
  'campaigns.c',
  'inputs.c',
  'letters.c',
  'open.c',
  'passes.c',
  'people.c',
  'query.c',
  'receipts.c',
  'rulings.c',
  'store.c',
  'timers.c',
)
