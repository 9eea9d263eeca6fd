/* free.h - the rules that a scenario defines for itself; see docs/rules/free.md. */
#pragma once
#include "engine/ruleset.h"

/* It declares no attributes itself: each Setting has its own copy, which does. */
extern const Ruleset free_rules;
