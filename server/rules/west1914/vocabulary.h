/* vocabulary.h - what the game's pieces carry, the orders that it takes and the news that it gives.
 */
#pragma once
#include "engine/order.h"

enum {
    W_NEUTRAL_GROUND,
    W_VIOLATED,
    W_HOME,
    W_PRIZE,
    W_KILLS,
    W_KIND,
    W_OBJECTIVE,
    W_FORTS,
    W_COMMANDER,
    W_TYPE,
    W_NATION,
    W_ARM,
    W_SIZE,
    W_STEPS,
    W_FACTORS,
    W_FACING,
    W_UNSUPPLIED,
    W_ARRIVES,
    W_NEUTRAL,
    W_STANDS,
    W_YIELDS,
    W_LOSSES,
    W_RALLY,
    WEST_ATTRIBUTES,
};

enum {
    ORDER_MOVE,
    ORDER_ATTACK,
    ORDER_DEFEND,
    ORDER_FACE,
    ORDER_HOLD,
    ORDER_BOMBARD,
    ORDER_REFILL,
    ORDER_EVADE,
    ORDER_YIELD,
    ORDER_LOSSES,
    ORDER_RALLY,
    WEST_VERBS,
};

enum {
    TOLD_MOVED,
    TOLD_FACED,
    TOLD_NO_ROUTE,
    TOLD_TOOK,
    TOLD_LAPSED,
    TOLD_BOMBARDED,
    TOLD_FORT_LOST,
    TOLD_BATTLE,
    TOLD_EVADED,
    TOLD_REDUCED,
    TOLD_DESTROYED,
    TOLD_RETREATED,
    TOLD_CORNERED,
    TOLD_ADVANCED,
    TOLD_REFILLED,
    TOLD_UNSUPPLIED,
    TOLD_ARRIVED,
    TOLD_VIOLATED,
    TOLD_WILL_MOVE,
    TOLD_NO_WAY,
    TOLD_WRONG_WAY,
    TOLD_WILL_BOMBARD,
    TOLD_NO_SHOT,
    TOLD_WILL_FIGHT,
    TOLD_NO_FIGHT,
    WEST_EVENTS,
};

extern const Attribute west_attributes[WEST_ATTRIBUTES];
extern const Verb west_verbs[WEST_VERBS];
extern const EventType west_events[WEST_EVENTS];
extern const char *const west_direction_names[]; /* by Direction, NULL-terminated */
extern const char *const west_loss_names[];      /* soonest first, NULL-terminated */

static inline gboolean
west_is(const Order *order, int verb)
{
    return order->verb == &west_verbs[verb];
}

/* The direction in one of an order's parameters, or DIRECTIONS. */
Direction west_order_way(const Order *order, const char *param);

/* Appends an event about a unit for its side, with its name as "unit". Takes args, or NULL. */
Event *west_news(GPtrArray *events, int type, const Entity *unit, json_t *args);
