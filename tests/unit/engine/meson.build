test_sources = files(
  '../../duel/duel.c',
  'fixture.c',
  'main.c',
  'test_fog.c',
  'test_hex.c',
  'test_json.c',
  'test_mechanics.c',
  'test_queue.c',
  'test_rulings.c',
  'test_scenario.c',
  'test_text.c',
  'test_turn.c',
)
