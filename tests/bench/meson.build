executable('bench-maps', 'maps.c', '../unit/map/fixture.c', dependencies: core)
