/* Takes the place of server/rules/rulesets.c in the programs that can play the duel. */
#include "rules/rulesets.h"

#include "rules/registry.h"
#include "tests/duel/duel.h"

const Ruleset *const rulesets[] = {SHIPPED_RULESETS, &duel_rules, NULL};
