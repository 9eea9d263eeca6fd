test_sources = files('main.c', 'test_address.c', 'test_compose.c', 'test_reading.c',
  'test_replies.c', 'test_worker.c')
