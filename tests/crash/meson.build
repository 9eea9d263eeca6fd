# The program's own objects. The linker meets this crash_point before the library's.
executable('umpire', 'crash.c', objects: program_objects, dependencies: core)
