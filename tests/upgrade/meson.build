executable('umpire-next', 'migrations.c', objects: umpire.extract_all_objects(recursive: false),
  dependencies: core)
