sources += files(
  'alarm.c',
  'backoff.c',
  'courier.c',
  'daemon.c',
  'log.c',
  'receiver.c',
)
