/* ground.h - finding the hex that a description of the ground means: so far that way, the bank of a
 * river, a point on a road. It knows the map, and nothing of words. */
#pragma once
#include "engine/model/board.h"

/* A way across the map, in columns eastward and half rows southward. */
typedef struct {
    int across, down;
} Bearing;

/* For a key of the words' [compass]. The diagonals run through the sides of a hex. It is {0, 0} for
 * anything else, NULL included. */
Bearing bearing_of_compass(const char *point);

Bearing bearing_between(const Grid *grid, Hex from, Hex to);

/* TRUE if they are less than a right angle apart. */
gboolean bearings_agree(Bearing a, Bearing b);

/* TRUE if they are no more than about half a right angle apart. */
gboolean bearings_are_close(Bearing a, Bearing b);

/* A right angle to the left. */
Bearing bearing_left(Bearing bearing);

/* The hex that many steps that way, or the last before the sea or the map's edge. */
Hex ground_walk(const Map *map, Hex from, Bearing way, int steps);

/* A new list of the units of a unit or formation that are in play or yet to arrive. */
GPtrArray *units_expected(const Entity *force);

/* The hex of the unit that is most in the midst of these units and formations (of Entity), or for
 * those that are all still to come, where they will arrive. HEX_NONE if they are nowhere. */
Hex ground_middle(const GPtrArray *forces);

/* The nearest hex of that terrain within range, or HEX_NONE. */
Hex ground_find(const Map *map, Hex from, Terrain terrain, int range);

/* The nearest land to a point of the map, or HEX_NONE. */
Hex ground_under(const Map *map, Point point);

/* A new list of the hexes from one place to another, by road as far as there is one. */
GArray *ground_road(const Map *map, Hex from, Hex to);

/* One hexside of a river. */
typedef struct {
    const char *river;
    Hex banks[2];
} Riverside;

/* The nearest hexside of the named river, or with NULL of any. With `bridged`, a bridge is taken if
 * it is only a little farther. Its `river` is NULL if there is none. */
Riverside ground_river(const Map *map, const char *river, Hex from, gboolean bridged);

/* The index in `banks` of the one that is on the same side of the river as the hex. */
int ground_bank_of(const Map *map, Riverside side, Hex hex);

/* The two ends of the bank that `post` is on, within range of it. */
void ground_bank_ends(const Map *map, const char *river, Hex post, int range, Hex ends[2]);
