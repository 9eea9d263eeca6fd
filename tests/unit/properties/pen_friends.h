/* pen_friends.h - generals whose letters by courier are no business of the fog test's viewer: two
 * of his colleagues, and two of the enemy. */
#pragma once
#include "tests/unit/properties/twin.h"

/* Each pair commands its side's first two units, which are likely to be within a turn's ride. */
void pen_friends_seat(Twin *twin, const char *viewer, const char *enemy);

/* In the `changed` home they write other words, but for the enemy's letter if it is `captured`. */
void pen_friends_write(Twin *twin, gboolean changed, gboolean captured);

/* TRUE if the colleague's letter arrived in that turn. Sets *captured if the viewer took the
 * enemy's. */
gboolean pen_friends_follow(Twin *twin, int turn, const char *viewer, gboolean *captured);
