test_sources = files('../../duel/duel.c', '../../duel/rulesets.c', 'test_campaign.c')
