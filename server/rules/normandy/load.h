/* load.h - the scenario's own fields, as docs/rules/normandy-scenarios.md describes them. */
#pragma once
#include "engine/board.h"

extern const char *const normandy_scenario_fields[];

void normandy_load(Board *board, Field scenario);
