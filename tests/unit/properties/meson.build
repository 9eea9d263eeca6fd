test_sources = files(
  '../../duel/duel.c',
  '../../duel/rulesets.c',
  'main.c',
  'pen_friends.c',
  'random_plan.c',
  'test_fog.c',
  'test_invariants.c',
  'test_random_plans.c',
  'twin.c',
)
