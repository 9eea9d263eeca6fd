/* asides.h - the parts of a sentence that say when or why, set apart from what is to be done. */
#pragma once
#include "orders/general/condition_words.h"

typedef struct {
    const Token *at, *end;
    ConditionCue cue;  /* CUE_NONE for a purpose, a deadline or another remark */
    gboolean timed;    /* it is for time_read(), and not condition_read() */
    guint index;       /* of the token of the rest before which it stood */
    gboolean leads;    /* it goes with what follows, and not with what went before */
    gboolean doubtful; /* it is a remark, but has a word that may restrict the order */
} Aside;

typedef struct {
    GArray *list; /* of Aside */
    Token *first; /* the rest, as a row that borrows its words */
    Token *end;
} Asides;

/* `force` is whose orders they are, if that is known yet. Any comment that starts before
 * `tolerant`, a point in the text or NULL, is an aside. */
Asides *asides_new(Parser *parser, const Token *at, const Token *end, const Entity *force,
                   const char *tolerant);
void asides_free(Asides *asides);
