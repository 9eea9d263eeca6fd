test_sources = files(
  '../game.c',
  'main.c',
  'setup.c',
  'test_arrival.c',
  'test_charge.c',
  'test_clock.c',
  'test_field.c',
  'test_fire.c',
  'test_leader.c',
  'test_reserve.c',
  'test_set_up.c',
  'test_victory.c',
)
