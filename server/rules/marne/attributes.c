#include "rules/marne/attributes.h"

#include "engine/crossing.h"

const char *const marne_plan_names[] = {"a", "b", "c", "c/d", "e", NULL};
static const char *const skies[] = {"clear", "overcast", "rain", NULL};
static const char *const arms[] = {"infantry", "cavalry", "commander", NULL};
static const char *const sizes[] = {"brigade", "division", "corps", "army", NULL};
static const char *const settlements[] = {"town", "city", "village", NULL};
static const char *const markers[] = {"pontoon", NULL};

#define PIECES (ON(UNIT) | ON(CONTACT))
#define DECLARE(id, words, on, of_type, seen)                                                      \
    .name = (id), .label = (words), .kinds = (on), .type = ATTRIBUTE_##of_type,                    \
    .visibility = VISIBLE_##seen
#define GIVEN_QUIETLY (ATTRIBUTE_IN_SCENARIO | ATTRIBUTE_INTERNAL)

const Attribute marne_attributes[MARNE_ATTRIBUTES] = {
    [GAME_WEATHER] = {DECLARE("weather", "Weather", ON(GAME), CHOICE, PUBLIC), .choices = skies,
                      .flags = ATTRIBUTE_ROLLED | ATTRIBUTE_COLUMN},
    [GAME_FIRST] = {DECLARE("first", "First to move", ON(GAME), ENTITY, PUBLIC),
                    .flags = ATTRIBUTE_COLUMN},
    [GAME_CAUTIOUS] = {DECLARE("cautious", "The BEF moves at half speed today", ON(GAME), BOOL,
                               PUBLIC)},
    [GAME_CAMP] = {DECLARE("camp", "Entrenched Camp", ON(GAME), HEXES, PUBLIC),
                   .flags = GIVEN_QUIETLY},
    [GAME_CAPITAL_HELD] = {DECLARE("capital_held", "Capital held since nightfall", ON(GAME), BOOL,
                                   UMPIRE),
                           .flags = ATTRIBUTE_INTERNAL},
    [SIDE_POINTS] = {DECLARE("points", "Command points", ON(SIDE), INT, SEEN_3), .max = 99,
                     .flags = ATTRIBUTE_IN_SCENARIO | ATTRIBUTE_COLUMN},
    [SIDE_PASSING] = {DECLARE("passing", "Points for this turn only", ON(SIDE), INT, SEEN_3),
                      .max = 99},
    [SIDE_ALOFT] = {DECLARE("aloft", "Air observation", ON(SIDE), BOOL, OWNER),
                    .flags = ATTRIBUTE_INTERNAL},
    [SIDE_FLEW] = {DECLARE("flew", "Last air observation", ON(SIDE), BOOL, OWNER),
                   .flags = ATTRIBUTE_INTERNAL},
    [SIDE_PLAN] = {DECLARE("plan", "Solitaire plan", ON(SIDE), CHOICE, OWNER),
                   .choices = marne_plan_names, .flags = ATTRIBUTE_ROLLED | ATTRIBUTE_INTERNAL},
    [PLACE_KIND] = {DECLARE("kind", "Kind", ON(PLACE), CHOICE, PUBLIC), .choices = settlements,
                    .flags = ATTRIBUTE_IN_SCENARIO, .glyph = GLYPH_SETTLEMENT},
    [PLACE_OBJECTIVE] = {DECLARE("objective", "Objective", ON(PLACE), BOOL, PUBLIC),
                         .flags = ATTRIBUTE_IN_SCENARIO, .glyph = GLYPH_OBJECTIVE},
    [PLACE_CAPITAL] = {DECLARE("capital", "Capital", ON(PLACE), BOOL, PUBLIC),
                       .flags = ATTRIBUTE_IN_SCENARIO},
    [UNIT_TYPE] = {DECLARE("type", "Type", PIECES, CHOICE, SEEN_2), .choices = arms,
                   .flags = ATTRIBUTE_IN_SCENARIO, .glyph = GLYPH_ARM},
    [UNIT_SIZE] = {DECLARE("size", "Size", PIECES, CHOICE, SEEN_2), .choices = sizes,
                   .initial = SIZE_CORPS, .flags = ATTRIBUTE_IN_SCENARIO, .glyph = GLYPH_SIZE},
    [UNIT_FACTOR] = {DECLARE("factor", "CF", PIECES, INT, SEEN_3), .max = 6,
                     .flags = ATTRIBUTE_IN_SCENARIO | ATTRIBUTE_COLUMN, .glyph = GLYPH_STRENGTH},
    [UNIT_MOVES] = {DECLARE("moves", "MP", ON(UNIT), INT, OWNER), .min = 1, .max = 12, .initial = 3,
                    .flags = ATTRIBUTE_IN_SCENARIO | ATTRIBUTE_COLUMN},
    [UNIT_RANGE] = {DECLARE("range", "Command range", PIECES, INT, SEEN_3), .max = 12,
                    .flags = ATTRIBUTE_IN_SCENARIO},
    [UNIT_ADRIFT] = {DECLARE("out_of_command", "Out of command", ON(UNIT), BOOL, OWNER),
                     .flags = ATTRIBUTE_STATUS, .glyph = GLYPH_WARNING},
    [UNIT_GARRISON] = {DECLARE("garrison", "Garrison", PIECES, BOOL, SEEN_3),
                       .flags = GIVEN_QUIETLY},
    [UNIT_ARRIVES] = {DECLARE("arrives", "Due in turn", ON(UNIT), INT, OWNER), .max = 10000,
                      .flags = ATTRIBUTE_IN_SCENARIO},
    [UNIT_UNCERTAIN] = {DECLARE("uncertain", "May arrive by the die", ON(UNIT), BOOL, OWNER),
                        .flags = GIVEN_QUIETLY},
    [UNIT_DUE] = {DECLARE("due", "Waiting to enter", ON(UNIT), BOOL, OWNER)},
    [UNIT_PRINTED] = {DECLARE("printed", "Army on the counter", PIECES, TEXT, SEEN_3),
                      .flags = ATTRIBUTE_INTERNAL},
    [UNIT_GENERIC] = {DECLARE("generic", "Generic counter", ON(UNIT), BOOL, OWNER),
                      .flags = ATTRIBUTE_INTERNAL},
    [UNIT_CORPS] = {DECLARE("corps", "Part of", ON(UNIT), ENTITY, OWNER)},
    [UNIT_LAST] = {DECLARE("last", "Left the map at", ON(UNIT), HEX, OWNER),
                   .flags = ATTRIBUTE_INTERNAL},
    [MARKER_TYPE] = {DECLARE("type", "Type", ON(MARKER), CHOICE, SEEN_1), .choices = markers,
                     .glyph = GLYPH_ARM},
    [HEXSIDE_CROSSING] = CROSSING_ATTRIBUTE,
};
