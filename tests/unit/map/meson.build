test_sources = files(
  'fixture.c',
  'main.c',
  'picture.c',
  'test_files.c',
  'test_frame.c',
  'test_labels.c',
  'test_pixels.c',
)
