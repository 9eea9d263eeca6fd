#include "engine/crossing.h"

const char *const crossing_names[] = {"as mapped", "blown", "built", "pontoon", NULL};

Crossing
crossing_of(const Entity *hexside)
{
    int attribute =
        hexside != NULL ? ruleset_glyph(hexside->board->rules, hexside->kind, GLYPH_CROSSING) : -1;
    return attribute >= 0 ? (Crossing)entity_get(hexside, attribute) : CROSSING_AS_MAPPED;
}

Road
crossing_road(const Entity *hexside, Road mapped)
{
    switch (crossing_of(hexside)) {
    case CROSSING_BLOWN:
        return ROAD_NONE;
    case CROSSING_BUILT:
        return MAX(mapped, ROAD_POOR);
    case CROSSING_PONTOON:
        return ROAD_POOR;
    case CROSSING_AS_MAPPED:
        break;
    }
    return mapped;
}
