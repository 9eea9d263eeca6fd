/* vocabulary.h - the attributes, verbs and events of Marlborough's campaigns. */
#pragma once
#include "engine/ruleset.h"

enum {
    ML_CROWN,
    ML_LINES,
    ML_STRONGPOINTS,
    ML_DEPOTS,
    ML_TREASURY,
    ML_LOST,
    ML_PRISONERS,
    ML_POINTS,
    ML_OPENING,
    ML_YEARS,
    ML_KIND,
    ML_PORT,
    ML_WALLS,
    ML_DISMANTLED,
    ML_TO_FRANCE,
    ML_TO_ALLIES,
    ML_CAPITAL,
    ML_GATEWAY,
    ML_SIEGE,
    ML_GARRISON,
    ML_MAGAZINE,
    ML_STORES,
    ML_NATION,
    ML_ARM,
    ML_SIZE,
    ML_SP,
    ML_LEADER,
    ML_VALUE,
    ML_SKILL,
    ML_WITH,
    ML_STANCE,
    ML_DEMORALISED,
    ML_UNSUPPLIED,
    ML_OWED,
    ML_HEART,
    MARL_ATTRIBUTES,
};

/* Those up to ML_DO_BESIEGE march. */
enum {
    ML_DO_MARCH,
    ML_DO_ATTACK,
    ML_DO_BESIEGE,
    ML_DO_HOLD,
    ML_DO_JOIN,
    ML_DO_BUILD,
    ML_DO_DISMANTLE,
    ML_DO_REPAIR,
    ML_DO_DETACH,
    ML_DO_GARRISON,
    ML_DO_OPEN,
    ML_DO_CLOSE,
    ML_DO_STANCE,
    ML_DO_RAISE,
    ML_DO_EQUIP,
    MARL_VERBS,
};

enum {
    ML_TELL_MARCHED,
    ML_TELL_IDLE,
    ML_TELL_WITHDREW,
    ML_TELL_LAPSED,
    ML_TELL_BARRED,
    ML_TELL_PIERCED,
    ML_TELL_DONE,
    ML_TELL_INTERCEPTED,
    ML_TELL_BATTLE,
    ML_TELL_ROUTED,
    ML_TELL_DESTROYED,
    ML_TELL_LEADER_LOST,
    ML_TELL_SIEGE,
    ML_TELL_FELL,
    ML_TELL_WASTED,
    ML_TELL_RALLIED,
    ML_TELL_ACCOUNTS,
    ML_TELL_YEAR,
    ML_TELL_WILL_MARCH,
    ML_TELL_NO_WAY,
    ML_TELL_WILL_FIGHT,
    ML_TELL_NO_FIGHT,
    ML_TELL_WILL_BESIEGE,
    MARL_EVENTS,
};

enum {
    MARL_NO_MAGAZINE,
    MARL_SECONDARY,
    MARL_PRIMARY
};
enum {
    MARL_USUAL,
    MARL_FIRM,
    MARL_BOLD,
    MARL_WARY
};
enum {
    MARL_TROOPS,
    MARL_TRAIN
};
enum {
    MARL_ARMY,
    MARL_DETACHMENT
};
enum {
    MARL_LEADERLESS_VALUE = 6,
    MARL_LEADERLESS_SKILL = -2
};

extern const char *const marl_stances[];
extern const Attribute marl_attributes[MARL_ATTRIBUTES];
extern const Verb marl_verbs[MARL_VERBS];
extern const EventType marl_events[MARL_EVENTS];
