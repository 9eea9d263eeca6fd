sources += files(
  'alarm.c',
  'archivist.c',
  'backoff.c',
  'daemon.c',
  'log.c',
  'memory.c',
  'receiver.c',
  'service.c',
  'transmitter.c',
)
