/* vocabulary.h - the free rules' orders, and their events, which templates/rules/free.ini words. */
#pragma once
#include "engine/board.h"

enum {
    DO_MARCH,
    DO_ATTACK,
    DO_HOLD,
    DO_OTHER,
    DO_COURIER, /* last, so that a game without couriers can leave it off */
    HOUSE_VERBS,
};
extern const Verb house_verbs[HOUSE_VERBS];

enum {
    NEWS_MARCHED,
    NEWS_NO_ROUTE,
    NEWS_HELD,
    NEWS_TOOK,
    NEWS_SUPERSEDED,
    NEWS_UMPIRED,
    NEWS_BATTLE,
    NEWS_CALLED_OFF,
    NEWS_RETREATED,
    NEWS_ADVANCED,
    NEWS_DESTROYED,
    NEWS_ENEMY_DESTROYED,
    NEWS_UNSUPPLIED,
    NEWS_ARRIVED,
    NEWS_INTERCEPTED,
    NEWS_COURIER_LOST,

    /* Only in forecasts. */
    NEWS_WILL_MARCH,
    NEWS_NO_WAY,
    NEWS_WILL_FIGHT,
    NEWS_WILL_ASK,
    NEWS_WILL_RIDE,
    NEWS_OVERTAKEN,
    HOUSE_EVENTS,
};
extern const EventType house_events[HOUSE_EVENTS];

/* Appends an event about one unit, or joins the unit to an event from index `since` on that says
 * the same of others of its side. Takes args, which lack "units". */
Event *house_news(GPtrArray *events, guint since, int type, const Entity *unit, json_t *args);
