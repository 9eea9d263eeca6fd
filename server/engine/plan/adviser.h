/* adviser.h - asking a game's ViewRules about an order, where it or others may be plans.
 *
 * The rules know only their own verbs, so nothing else may call their check, forecast or odds. Each
 * plan in a queue is replaced by the orders that it would give in the coming turn, which are worked
 * out once. Every `queue` (of Order) holds the side's other orders, as they were given. */
#pragma once
#include "engine/fog/view.h"

typedef struct Adviser Adviser;

/* The View must outlive it. */
Adviser *adviser_new(const View *view);
void adviser_free(Adviser *adviser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Adviser, adviser_free)

/* As in ViewRules. A plan is refused if it is past a limit, if a step can never be carried out, or
 * if the rules refuse its first orders; a signal, unless a plan waits for it. */
gboolean adviser_check(Adviser *adviser, const GPtrArray *queue, const Order *order,
                       GError **error);

/* As in ViewRules. A plan is forecast turn by turn, and so are those that a signal sets going. */
void adviser_forecast(Adviser *adviser, const GPtrArray *queue, const Order *order,
                      GPtrArray *events);

/* As in ViewRules. A plan has the odds of an attack with which it begins. */
gboolean adviser_odds(Adviser *adviser, const GPtrArray *queue, const Order *order,
                      GPtrArray *events);

/* TRUE if the order has a plan that waits for this signal. */
gboolean plan_awaits_signal(const Board *board, const Order *order, const Order *signal);

/* Refuses an order that names a hex in the sea, in any of its places. */
gboolean order_check_land(const Board *board, const Order *order, GError **error);
