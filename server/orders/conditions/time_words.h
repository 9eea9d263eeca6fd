/* time_words.h - times, dates and lengths of time, as turns of the game's calendar.
 *
 * The words are in words/conditions.ini. */
#pragma once
#include "engine/model/condition.h"
#include "orders/general/parser.h"

typedef enum {
    TIME_NONE,
    TIME_START,    /* at 0800, tomorrow, on 3 August, not before dawn, in two days */
    TIME_END,      /* until dusk, for two days */
    TIME_DEADLINE, /* by 3 August, NLT 1200: it is noted, and delays nothing */
} TimeRole;

typedef struct {
    TimeRole role;
    const Token *end; /* after the phrase */
    Test test;        /* TEST_TURN or TEST_LASTED */
    int number;       /* the test's; 0 if there is nothing to wait for, or the time was refused */
} TimePhrase;

/* The longest time phrase that starts at `at`, with its preposition; TIME_NONE if there is none.
 * "At 0800" may also be a hex, and that is the caller's to judge. For a time that is past, or after
 * the game's end, the role and end are set, and so is *error. What was assumed, and a deadline, is
 * said in a sentence added to `notes`. Both may be NULL. */
TimePhrase time_read(Parser *parser, const Token *at, const Token *end, GString *notes,
                     GError **error);

/* The same where no preposition is left, as after "until relieved or". Some word must
 * stand before `at`. */
TimePhrase time_read_as(Parser *parser, TimeRole role, const Token *at, const Token *end,
                        GString *notes, GError **error);

/* A step's start or end. NULL if there is nothing to wait for. */
Condition *time_condition(TimePhrase time);
