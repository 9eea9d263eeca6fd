/* duel.h - a tiny game, for tests only, that shares nothing with the real ones.
 *
 * The sides take turns. Each has a secret purse, and pays a coin to raid a touching hex; the umpire
 * is asked how a raid on a place ends. Pieces step one hex a turn and see one hex around them. */
#pragma once
#include "engine/model/ruleset.h"

enum {
    DUEL_PURSE,  /* a side's; known to its owner */
    DUEL_LUCK,   /* a side's; known to the umpire */
    DUEL_MEN,    /* a unit's; estimated by whoever sees it */
    DUEL_MORALE, /* a unit's; known to its owner */
    DUEL_ATTRIBUTES,
};

enum {
    DUEL_STEP,
    DUEL_RAID,
    DUEL_STAY,
    DUEL_VERBS,
};

enum {
    DUEL_STEPPED,
    DUEL_RAIDED,
    DUEL_STRUCK_BY_RAID,
    DUEL_LAPSED,
    DUEL_EVENTS,
};

extern const Ruleset duel_rules;
