program_sources += files(
  'command.c',
  'help.c',
  'main.c',
  'table.c',
  'usage.c',
)
