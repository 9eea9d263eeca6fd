test_sources = files(
  '../game.c',
  'main.c',
  'setup.c',
  'test_air.c',
  'test_battle.c',
  'test_campaign.c',
  'test_march.c',
  'test_order.c',
  'test_plans.c',
  'test_property.c',
  'test_supply.c',
)
