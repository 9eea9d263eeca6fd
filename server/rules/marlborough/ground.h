/* ground.h - fortresses, works, routes and supply, on the truth or on a side's beliefs. */
#pragma once
#include "engine/path.h"
#include "rules/marlborough/forces.h"

/* The hex's fortress if it stands and is that side's, or NULL. */
Entity *marl_fortress(const Entity *side, Hex hex);

/* TRUE if the place is the side's, and neither blockaded nor besieged. */
gboolean marl_is_free(const Entity *side, const Entity *place);
int marl_worth(const Entity *side, const Entity *place);
int marl_siege_total(const Entity *place);

/* `work` is ML_LINES or ML_STRONGPOINTS. */
gboolean marl_has_work(const Entity *side, int work, Hex hex);
void marl_set_work(Entity *side, int work, Hex hex, gboolean stands);
gboolean marl_is_shelter(const Entity *side, Hex hex);

/* TRUE if enemy troops or works keep the side out of the hex. */
gboolean marl_is_barred(const Entity *side, Hex hex);
gboolean marl_is_major_river(const Board *board, const char *river);

/* StepCosts whose data is a side: the ground alone; a march that keeps out of barred hexes; and an
 * interception. */
int marl_ground_cost(Hex from, Direction direction, Hex to, gconstpointer side);
int marl_march_cost(Hex from, Direction direction, Hex to, gconstpointer side);
int marl_intercept_cost(Hex from, Direction direction, Hex to, gconstpointer side);

/* The MP of one step, with that for leaving an enemy fortress. */
int marl_step(const Entity *side, Hex from, Hex to);

/* The way (of Hex) by which an order takes a unit, going round the enemy where that is not much
 * longer. It leaves out the first `passed` of its "via". NULL if there is none. */
GArray *marl_route(const Entity *unit, const Order *order, guint passed);

/* The way to the side's nearest shelter other than `from`, or NULL. */
GArray *marl_way_back(const Entity *side, Hex from);

/* How many steps of a way those MP pay for, and what they cost. */
guint marl_steps_within(const Entity *side, const GArray *way, int mp, int *spent);

/* A new list (of Hex) of the side's working magazines. */
GArray *marl_depots(const Entity *side);

/* All that those magazines supply. */
Reach *marl_supply(const Entity *side, const GArray *depots);
