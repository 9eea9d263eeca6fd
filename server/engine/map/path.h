/* path.h - cheapest ways across a map, for marches, lines of supply and retreats alike. The caller
 * prices each step, so the same search serves the truth and a side's beliefs. Ties are broken the
 * same way on every machine. */
#pragma once
#include "engine/map/hex.h"

enum {
    PATH_BLOCKED = -1,
};

/* The cost, 0 or more, of a step between touching hexes, or PATH_BLOCKED. */
typedef int (*StepCost)(Hex from, Direction direction, Hex to, gconstpointer data);

/* TRUE at a hex where a search may end. */
typedef gboolean (*PathGoal)(Hex hex, gconstpointer data);

/* A GArray of Hex from `from` to `to`, both included; NULL if there is no way. */
GArray *path_find(const Grid *grid, Hex from, Hex to, StepCost cost, gconstpointer data);

/* The very same way, found sooner where no step but the last can cost less than `least`, which
 * must be more than 0. */
GArray *path_find_guided(const Grid *grid, Hex from, Hex to, int least, StepCost cost,
                         gconstpointer data);

/* Likewise, the way that reach_path() would give from the nearest of some sources. */
GArray *path_find_from(const Grid *grid, const Hex *sources, guint source_count, Hex to, int least,
                       StepCost cost, gconstpointer data);

/* As path_find(), to the nearest hex that is a goal. */
GArray *path_find_nearest(const Grid *grid, Hex from, PathGoal goal, StepCost cost,
                          gconstpointer data);

/* The cheapest ways from any of some sources to everywhere within a budget. */
typedef struct Reach Reach;

/* A budget of G_MAXINT covers the map. */
Reach *reach_new(const Grid *grid, const Hex *sources, guint source_count, int budget,
                 StepCost cost, gconstpointer data);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

/* PATH_BLOCKED where it was not reached. */
int reach_cost(const Reach *reach, Hex hex);

/* A GArray of Hex from the nearest source to the hex; NULL where it was not reached. */
GArray *reach_path(const Reach *reach, Hex hex);
