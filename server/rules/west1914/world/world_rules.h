/* world_rules.h - the steps of a turn, which see the truth; see WorldRules. */
#pragma once
#include "engine/model/ruleset.h"

void west_load(Board *board, Field scenario);
void west_open(Turn *turn);
gint64 west_turn_begins(const Board *board, int turn);
void west_sequence(const Board *board, GPtrArray *orders);
void west_adjudicate(Turn *turn);
void west_upkeep(Turn *turn);
void west_perceive(Turn *turn);
void west_victory(Turn *turn);
