sources += files('address.c', 'authentication.c', 'compose.c', 'mime.c', 'reading.c', 'worker.c',
  'read/body.c', 'read/boilerplate.c', 'read/decode.c', 'read/headers.c', 'read/history.c',
  'read/html.c', 'read/lines.c', 'read/machine.c', 'read/parse.c', 'read/plain.c')
