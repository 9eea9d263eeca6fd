/* retreat.h - giving up a hex: by choice as the enemy attacks, or after a defeat. */
#pragma once
#include "rules/normandy/world/day.h"

/* Withdraws those in the hex whose stance says so, at those odds. */
void retreat_by_stance(Day *day, const Entity *side, Hex hex, int odds);

/* Moves beaten pieces out of their one hex: to `ruled` if it is not HEX_NONE and is free of the
 * enemy, and otherwise along their line. FALSE, with nothing moved, if no way is open. */
gboolean retreat_beaten(Day *day, const GPtrArray *pieces, Hex ruled);

/* Exhausts forces that have lost a battle, and sends to the rear those that were exhausted already.
 * Returns a new list of those that have no way there, and so must surrender. */
GPtrArray *retreat_exhaust(Day *day, const GPtrArray *forces);

void retreat_garrison(Day *day, const GPtrArray *pieces);
