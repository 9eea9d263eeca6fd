/* think.h - moving a plan on: which step it is at, and which contingency fires. */
#pragma once
#include "engine/plan/step.h"

/* Brings now->state up to date with the View, and tells what has changed. Unless `actions` is NULL
 * it also makes the orders that the turn still has room for. */
void plan_think(const Situation *now, Actions *actions);

/* Notes what became of Actions.step. `carried` is that order as the rules carry it over, or NULL.
 */
void plan_note_result(PlanState *state, StepResult result, const Order *carried);

/* TRUE if a plan whose troops do not move under this order is making no headway. */
gboolean plan_order_is_march(const PlanRules *rules, const Order *order);
