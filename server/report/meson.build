sources += files(
  'describe.c',
  'template_data.c',
  'guide.c',
  'after_action.c',
  'letter.c',
  'markup.c',
  'markup_text.c',
  'pack.c',
  'phrase.c',
  'plan_data.c',
  'recipient.c',
  'report.c',
  'state.c',
  'threats.c',
)
subdir('map')
