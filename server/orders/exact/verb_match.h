/* verb_match.h - one way to read a span as an order: with this verb, whose phrase stands there. For
 * clause.c, which tries every verb and keeps the best. */
#pragma once
#include "orders/exact/clause.h"

typedef struct {
    const Verb *verb;
    const Token *at;        /* its phrase; NULL where the verb is implied */
    guint phrase;           /* the phrase's length */
    gboolean subject_after; /* a name right after the verb is its subject: "move VII Corps" */
} VerbGuess;

/* The reading, sound or not. NULL where an implied verb finds none of its cues. */
Clause *verb_match_read(Parser *parser, const Token *at, const Token *end, VerbGuess guess,
                        ClauseContext context);
