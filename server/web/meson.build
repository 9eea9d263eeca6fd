sources += files(
  'desk.c',
  'door.c',
  'listener.c',
  'papers.c',
  'router.c',
  'visit.c',
)
