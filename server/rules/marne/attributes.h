/* attributes.h - what the game, the sides and the counters carry. */
#pragma once
#include "engine/board.h"

enum {
    GAME_WEATHER,
    GAME_FIRST,    /* the side with the initiative */
    GAME_CAUTIOUS, /* the day's event halves one nation's movement */
    GAME_CAMP,
    GAME_CAPITAL_HELD, /* by the Germans, ever since this Night turn began */
    SIDE_POINTS,
    SIDE_PASSING, /* those of its points that lapse when the turn ends */
    SIDE_ALOFT,   /* its aircraft see something in the coming turn */
    SIDE_FLEW,    /* they did in the turn last played, whose scouting may be run again later */
    SIDE_PLAN,
    PLACE_KIND,
    PLACE_OBJECTIVE,
    PLACE_CAPITAL,
    UNIT_TYPE,
    UNIT_SIZE,
    UNIT_FACTOR,
    UNIT_MOVES,
    UNIT_RANGE,
    UNIT_ADRIFT, /* out of command when the turn began */
    UNIT_GARRISON,
    UNIT_ARRIVES,
    UNIT_UNCERTAIN, /* under the optional rule, it arrives by the die */
    UNIT_DUE,       /* it has earned its arrival, and waits for room */
    UNIT_PRINTED,   /* the army on its counter, which no transfer changes */
    UNIT_GENERIC,
    UNIT_CORPS, /* of a generic division: the corps that was divided */
    UNIT_LAST,  /* where it left the map */
    MARKER_TYPE,
    HEXSIDE_CROSSING,
    MARNE_ATTRIBUTES,
};
extern const Attribute marne_attributes[MARNE_ATTRIBUTES];

enum {
    SKY_CLEAR,
    SKY_OVERCAST,
    SKY_RAIN
};
enum {
    ARM_INFANTRY,
    ARM_CAVALRY,
    ARM_HEADQUARTERS
};
enum {
    SIZE_BRIGADE,
    SIZE_DIVISION,
    SIZE_CORPS,
    SIZE_ARMY
};
enum {
    KIND_TOWN,
    KIND_CITY,
    KIND_VILLAGE
};

/* The solitaire table's a, b, c, c/d and e. */
typedef enum {
    PLAN_HOLD,
    PLAN_PARIS,
    PLAN_OURCQ,
    PLAN_OURCQ_AND_SEZANNE,
    PLAN_SOUTH
} Plan;
extern const char *const marne_plan_names[];

/* Where a unit is while it is off the map and may come back. */
#define BOX_BROKEN "broken"
#define BOX_DIVIDED "divided"
