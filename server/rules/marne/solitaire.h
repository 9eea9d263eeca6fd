/* solitaire.h - the table by which the Germans are played when nobody commands them. */
#pragma once
#include "rules/marne/ground.h"

/* The day's plan for that roll, by the contacts on the Germans' own Board. */
SolitairePlan marne_solitaire(const Board *known, int die);

/* Where the plan sends a unit to attack; HEX_NONE if it is to hold good ground. */
Hex marne_plan_goal(const Entity *unit, SolitairePlan plan);
