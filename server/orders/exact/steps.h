/* steps.h - a clause as steps of a plan. What only says again, or says more exactly, what the step
 * before it said is folded into that one. */
#pragma once
#include "engine/model/plan.h"
#include "orders/exact/sentence.h"

/* Appends to `list` (of Step) what the part tells one force to do, and returns the step in which
 * it ends. Takes `start`, which may be NULL. Says in `notes` what it made of the steps. */
Step *steps_add_part(const Parser *parser, GPtrArray *list, const Part *part, const Entity *force,
                     Condition *start, GString *notes);

/* TRUE for an order that says where a force goes or whom it attacks. */
gboolean verb_is_move(const Verb *verb);
