# The program's own objects. The linker meets this crash_point before the library's.
executable('umpire', 'crash.c', objects: umpire.extract_all_objects(recursive: false),
  dependencies: core)
