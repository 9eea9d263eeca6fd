sources += files(
  'advance.c',
  'attack.c',
  'defence.c',
  'missions.c',
  'survey.c',
  'rear.c',
  'retreat.c',
  'staff.c',
  'ways.c',
)
