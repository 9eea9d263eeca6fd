/* validate.h - checks what the rules assume of a World. One that they made is always valid. One
 * from a file, which anyone may have edited, must be checked before it is played on. */
#pragma once
#include "engine/fog/world.h"

/* `opening` is the scenario's Board. The error is a clause that names the first fault. */
gboolean validate_world(const World *world, const Board *opening, GError **error);

/* TRUE if the order is for a side on the Board, and for none but that side's own troops. Its
 * plan, if it has one, must name only hexes of the map, and forces where forces belong. */
gboolean validate_order(const Order *order, const Board *board);
