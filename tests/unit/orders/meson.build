test_sources = files(
  'fixture.c',
  'main.c',
  'test_conditions.c',
  'test_directives.c',
  'test_language.c',
  'test_limits.c',
  'test_names.c',
  'test_override.c',
  'test_phone.c',
  'test_remarks.c',
  'test_verbs.c',
  'test_where.c',
)
