sources += files(
  'alarm.c',
  'backoff.c',
  'daemon.c',
  'log.c',
  'receiver.c',
  'transmitter.c',
)
