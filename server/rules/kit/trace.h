/* trace.h - lines of supply, and marches by way of named places. The rules price each step, as for
 * engine/map/path.h, on the truth or on a side's beliefs. */
#pragma once
#include "engine/map/path.h"
#include "engine/model/order.h"
#include "engine/model/pieces.h"

/* reach_new() from a list of hexes, which may be empty. */
Reach *trace_reach(const Grid *grid, const GArray *sources, int budget, StepCost cost,
                   gconstpointer data);

/* Traces a side's supply outwards from its sources (of Hex), with the side as each step's data. */
Reach *trace_supply(const Entity *side, const GArray *sources, int range, StepCost cost);

/* TRUE for a piece on the map to which no such line runs. */
gboolean trace_is_cut(const Reach *supply, const Entity *piece);

/* A new GArray of Hex with both ends, or NULL if there is no way. */
typedef GArray *(*LegFinder)(Hex from, Hex to, gconstpointer data);

typedef struct {
    Hex from;
    const GArray *via; /* of Hex; may be NULL */
    guint passed;      /* how many of those are behind the troops */
    Hex to;
} Itinerary;

/* The whole way, leg by leg; NULL if any leg has none. `marks` (of guint), unless it is NULL, gets
 * the index in the way of each place in `via` that is still ahead. */
GArray *trace_route(Itinerary itinerary, LegFinder find, gconstpointer data, GArray *marks);

/* How many of those marks a march has reached at that index of its way. */
guint trace_marks_reached(const GArray *marks, guint at);

/* For a unit of a plan's move, which friends keep from its goal: TRUE if it has come near enough
 * for the plan to go on. A formation needs more room, and a unit that has not `stirred` has done
 * what it can. */
gboolean trace_is_near_enough(const Entity *unit, const Order *order, gboolean stirred);
