program_sources += files(
  'command.c',
  'help.c',
  'main.c',
  'read.c',
  'table.c',
  'usage.c',
)
