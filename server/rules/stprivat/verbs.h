/* verbs.h - the game's orders. */
#pragma once
#include "rules/kit/order_loop.h"

enum {
    VERB_MOVE,
    VERB_CHARGE,
    VERB_HOLD,
    VERB_EXIT,
    VERB_ATTACH,
    VERB_FIRE,
    VERB_AT_WILL,
    VERB_RESUPPLY,
    VERB_SPARE,
    VERB_FORM,
    VERB_LIE,
    VERB_FACE,
    VERB_TURN,
    VERB_FALL_BACK,
    VERB_ENTRENCH,
    VERB_ENTER,
    VERB_FIRST,
    VERB_FLANK,
    VERB_DIVERSION,
    VERB_DEPLOY, /* this and the rest are for the set-up round */
    VERB_EXCEPTIONAL,
    VERB_SEND,
    VERB_COMMIT,
    VERB_RESERVES,
    PRIVAT_VERBS,
};

DECLARE_VERBS(int, privat_verbs, PRIVAT_VERBS)

/* A carried order's notes are {"units": [ID, ...]}. */
extern const DutyRules privat_duty_rules;
