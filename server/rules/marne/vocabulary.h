/* vocabulary.h - the orders that generals give, and the events that they are told. */
#pragma once
#include "engine/ruleset.h"

typedef enum {
    DO_MOVE,
    DO_HOLD,
    DO_ATTACK,
    DO_PONTOON, /* from here to DO_DEPLOY they are for a single unit */
    DO_LIFT,
    DO_BLOW,
    DO_TRANSFER,
    DO_DIVIDE,
    DO_COMBINE,
    DO_DEPLOY,
    DO_DEFEND, /* from here on they are standing orders */
    DO_EVADE,
    DO_SCREEN,
    DO_RALLY,
    DO_REDUCE,
    DO_REST,
    MARNE_VERBS,
} MarneVerb;
extern const Verb marne_verbs[MARNE_VERBS];

typedef enum {
    TOLD_MOVED,
    TOLD_LAPSED,
    TOLD_PONTOON,
    TOLD_LIFTED,
    TOLD_BLEW,
    TOLD_TRANSFERRED,
    TOLD_DIVIDED,
    TOLD_COMBINED,
    TOLD_DEPLOYED,
    TOLD_SPILLED,
    TOLD_REACTED,
    TOLD_SCOUTED,
    TOLD_AIR,
    TOLD_BATTLE,
    TOLD_OVERRAN,
    TOLD_RETREATED,
    TOLD_ADVANCED,
    TOLD_BROKEN,
    TOLD_ENEMY_BROKEN,
    TOLD_HEADQUARTERS_LOST,
    TOLD_RALLY,
    TOLD_REDUCED,
    TOLD_INCOME,
    TOLD_DAY_EVENT,
    TOLD_ARRIVED,
    TOLD_BLOCKED,
    TOLD_WILL_MOVE, /* from here on they are forecasts */
    TOLD_WILL_LAPSE,
    TOLD_WILL_SPEND,
    TOLD_WILL_FIGHT,
    MARNE_EVENTS,
} MarneEvent;
extern const EventType marne_events[MARNE_EVENTS];

extern const WorldRules marne_world_rules;
extern const ViewRules marne_view_rules;
