/* fixture.h - positions to paint, under rules that are nothing but glyph declarations. */
#pragma once
#include "engine/fog/knowledge.h"
#include "report/map/chart.h"

enum {
    SKETCH_ARM,
    SKETCH_SIZE,
    SKETCH_MEN,
    SKETCH_SHAKEN,
    SKETCH_LINE,
    SKETCH_KIND,
    SKETCH_PORT,
    SKETCH_WALLS,
    SKETCH_FORTS,
    SKETCH_FACING,
    SKETCH_ATTRIBUTES,
};

enum {
    SKETCH_RODE,
    SKETCH_FOUGHT,
    SKETCH_HIT,
    SKETCH_EVENTS,
};

/* After turn 3, with the sides "north", "south" and "east" and no troops. 0101 is sea, 0303 forest
 * and 0503 hills; a good road runs from 0205 to 0207, over a river below 0206; the city of Ashby is
 * at 0704. */
World *sketch_world(int columns, int rows, gboolean odd_low);

Entity *sketch_unit(World *world, const char *side, const char *name, Hex hex);

/* Takes args. */
Event *sketch_event(World *world, int event, const char *side, json_t *args);

/* North sees a unit's hex, as it stood in that turn. */
void sketch_sight(World *world, const Entity *unit, int turn);

/* That many units of all sides, with moves and battles, within `spread` hexes of the top left. */
void sketch_crowd(World *world, guint32 seed, int units, int spread);

/* The opening of a shipped scenario, with the enemy in plain sight. */
World *shipped_world(const char *id);

void add_file_tests(void);
void add_frame_tests(void);
void add_label_tests(void);
void add_pixel_tests(void);
