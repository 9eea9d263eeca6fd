/* world_rules.h - the steps of a turn, which see the truth; see WorldRules. */
#pragma once
#include "engine/model/ruleset.h"

void marne_load(Board *board, Field scenario);
void marne_open(Turn *turn);
gint64 marne_turn_begins(const Board *board, int turn);
void marne_sequence(const Board *board, GPtrArray *orders);
void marne_adjudicate(Turn *turn);
void marne_upkeep(Turn *turn);
void marne_perceive(Turn *turn);
void marne_victory(Turn *turn);
