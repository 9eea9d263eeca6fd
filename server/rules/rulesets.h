/* rulesets.h - the one list of the games that ship. */
#pragma once
#include "rules/normandy/normandy.h"

#define SHIPPED_RULESETS &normandy_rules
