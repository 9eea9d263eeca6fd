/* amend.h - striking or rewriting one step of a plan, which may be under way. */
#pragma once
#include "engine/model/plan.h"

/* Puts the steps of `with`, or if that is NULL none, in the place of the order's step with that
 * number (see plan_step_number()). The plan stays where it has got to, and begins afresh only the
 * step that has changed. A contingency goes with its last step. If it refuses, nothing is changed.
 */
gboolean order_amend(Order *order, int number, const Order *with, const Ruleset *rules,
                     GError **error);
