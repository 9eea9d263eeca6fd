/* fold.h - two clauses that are one step: "march to Vire and take it", "hold Vire and stay there".
 */
#pragma once
#include "engine/model/plan.h"
#include "orders/natural/frames.h"

/* Folds the frame's order, which may be changed, into the step before it. FALSE if it is a step of
 * its own. */
gboolean fold_order(const Parser *parser, Step *step, Order *later, const Frame *frame);

/* TRUE for the game's order to hold, and for the task that stands in for it. */
gboolean fold_is_hold(const Parser *parser, const Order *order);
