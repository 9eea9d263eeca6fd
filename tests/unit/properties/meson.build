test_sources = files(
  '../../duel/duel.c',
  '../../duel/rulesets.c',
  'main.c',
  'pen_friends.c',
  'test_fog.c',
  'test_invariants.c',
  'twin.c',
)
