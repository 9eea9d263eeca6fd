test_sources = files(
  '../game.c',
  'main.c',
  'setup.c',
  'test_battle.c',
  'test_fortress.c',
  'test_march.c',
  'test_orders.c',
  'test_plans.c',
  'test_solitaire.c',
  'test_year.c',
)
