test_sources = files(
  '../../duel/duel.c',
  '../../duel/rulesets.c',
  'main.c',
  'test_fog.c',
  'test_invariants.c',
  'twin.c',
)
