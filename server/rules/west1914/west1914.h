/* west1914.h - 1914, with its revised combat; see docs/rules/1914.md. */
#pragma once
#include "engine/ruleset.h"

extern const Ruleset west_rules;
