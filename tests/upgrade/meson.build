executable('umpire-next', 'migrations.c', objects: program_objects, dependencies: core)
