/* Alone in its file, so that a test program can link a longer list in its place. */
#include "rules/rulesets.h"

#include "rules/registry.h"

const Ruleset *const rulesets[] = {SHIPPED_RULESETS, NULL};
