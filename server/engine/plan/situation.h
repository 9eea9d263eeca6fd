/* situation.h - a force under a plan, as its general knows things at one moment.
 *
 * Nothing in engine/plan/ can reach the World, so an enemy whom he cannot perceive decides nothing.
 */
#pragma once
#include "engine/fog/view.h"
#include "engine/model/plan_rules.h"
#include "engine/plan/state.h"

typedef struct {
    const View *view; /* its events are only those of the turn in hand */
    const PlanRules *rules;
    const GPtrArray *queue; /* of Order: at least the side's, as the generals gave them */
    const Order *order;     /* the one that has the plan */
    PlanState *state;
    GPtrArray *troops; /* of Entity, on the View's map: those who obey the plan */
    GPtrArray *events; /* of Event: news for the general is added here */

    /* TRUE if the umpire has said that the text is so. NULL when he cannot be asked. */
    gboolean (*ask)(gpointer asker, const char *text);
    gpointer asker;
} Situation;

/* A new list of the plan's units that are on the View's map, in the Board's order. */
GPtrArray *situation_find_troops(const View *view, const Order *order);

/* The turn for which orders are being made. */
static inline int
situation_turn(const Situation *now)
{
    return now->view->calendar.played + 1;
}

/* A new list of the units on the map of a force, by its id. With NULL they are the plan's own. */
GPtrArray *situation_force(const Situation *now, const char *id);

/* The hex of the unit (of Entity) that is most in the midst of them; HEX_NONE if there is none. */
Hex situation_main_body(const Situation *now, const GPtrArray *units);

/* The sum of PlanRules.strength over pieces (of Entity). */
gint64 situation_strength(const Situation *now, const GPtrArray *pieces);

/* A new list of the enemy contacts within `range` of a hex. With `fresh`, only those that were
 * seen in the last turn played, or since. */
GPtrArray *situation_enemies(const Situation *now, Hex hex, int range, gboolean fresh);

/* TRUE if the side has the hex in sight, and so knows whether the enemy is there. */
gboolean situation_sees(const Situation *now, Hex hex);

/* Where each of the units should be after one turn of the order, as a new GArray of Hex. */
GArray *situation_rehearse(const Situation *now, const Order *order, const GPtrArray *units);

/* Adds news of the force, filling in its "unit". Takes args, which may be NULL. */
void situation_tell(const Situation *now, EngineEvent type, json_t *args);

/* Appends to `orders` one of the game's orders for these units (of Entity) in this turn, with "to"
 * unless that is HEX_NONE, and returns it, borrowed. NULL, and nothing is added, for no units. */
Order *situation_order(const Situation *now, GPtrArray *orders, const Verb *verb,
                       const GPtrArray *units, Hex to);
