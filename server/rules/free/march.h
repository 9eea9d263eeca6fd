/* march.h - who marches, by what way and how far. The same functions serve the truth and a side's
 * beliefs, so a forecast is wrong only where the beliefs are. */
#pragma once
#include "engine/view.h"
#include "rules/free/house.h"

enum {
    MARCH_TURN = 5040, /* the cost of a whole turn's march */
};

/* A Board, on which contacts last seen before the turn `since` no longer count. */
typedef struct {
    const Board *board;
    int since;
} Picture;

static inline Picture
picture_of(const View *view)
{
    return (Picture){view->board, view->calendar.played};
}

/* TRUE for a unit, or a contact that counts. */
gboolean picture_shows(Picture picture, const Entity *entity);

/* The first force in the hex that is hostile to the side, or NULL. */
Entity *picture_enemy(Picture picture, Hex hex, const Entity *side);

/* The first hostile force that can attack and is next to the hex, or NULL. */
Entity *picture_threat(Picture picture, Hex hex, const Entity *side);

/* TRUE if the unit may stop in the hex: no other side is there, and the stack is not full. */
gboolean picture_has_room(Picture picture, Hex hex, const Entity *unit);

/* Of a step over the ground and bridges of that Board, or PATH_BLOCKED. */
int march_cost(const Board *board, const Entity *unit, Hex from, Direction direction);

/* TRUE if the hex touches the unit's, and the ground lets it attack there. */
gboolean march_can_strike(const Entity *unit, Hex from, Hex target);

/* A new list of the units that obey a march, attack or hold, given the rest of the queue. */
GPtrArray *march_troops(const Board *board, const GPtrArray *queue, const Order *order);

/* The way (of Hex) that a unit takes to a hex, round the known enemy; NULL if there is none. */
GArray *march_way(Picture known, const Entity *unit, Hex from, Hex to);

/* One turn of a unit's march. */
typedef struct {
    GArray *path; /* of Hex, from where it starts to where it ends; NULL if there is no way */
    Hex end;
    Hex enemy;        /* who stopped it, or HEX_NONE */
    int stage;        /* how many of the order's "via" places are behind it */
    gboolean arrived; /* or it is as near as it can get, or is placed to attack */
    gboolean crowded;
} March;

/* Chooses the way by what is `known`, and follows it on what is `real`. Moves nothing. */
March march_plan(Picture known, Picture real, const Entity *unit, const Order *order);

/* For NEWS_MARCHED and NEWS_WILL_MARCH. */
json_t *march_args(const March *march, const Order *order, const Grid *grid);

void march_clear(March *march);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(March, march_clear)
