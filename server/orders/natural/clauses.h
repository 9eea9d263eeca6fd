/* clauses.h - where an order, a remark or a condition starts and ends within a sentence. */
#pragma once
#include "orders/natural/chunks.h"

/* Words that may stand anywhere in a clause. */
#define TAGS_IDLE                                                                                  \
    (TAG_BIT(FILLER) | TAG_BIT(ARTICLE) | TAG_BIT(MANNER) | TAG_BIT(BID) | TAG_BIT(STAFF))
#define TAGS_JOIN (TAG_BIT(AND) | TAG_BIT(BUT) | TAG_BIT(SO) | TAG_BIT(THEN) | TAG_BIT(OTHERWISE))

/* TRUE if a subject starts at `at`, and has a verb of ordering or a goal after it. */
gboolean clause_has_subject(Chunks *chunks, const Token *at);

/* TRUE if an order starts there, with a subject or without. */
gboolean clause_opens(Chunks *chunks, const Token *at);

/* TRUE if the chunk is a goal with its preposition, or starts one. */
gboolean clause_is_goal(Chunks *chunks, const Chunk *chunk);

/* The next pause or join after `at`, or the end. */
const Token *clause_phrase_end(Chunks *chunks, const Token *at);

/* The end of a remark that starts at `at`: the next pause or join at which an order starts. */
const Token *clause_remark_end(Chunks *chunks, const Token *at);

/* The end of the condition whose cue is at `at`. `leads` is set if an order follows it at once. */
const Token *clause_condition_end(Chunks *chunks, const Token *at, gboolean *leads);

/* FALSE if a condition has been cut short, or has swallowed an order. */
gboolean clause_is_whole(Chunks *chunks, Span condition);

/* The first chunk in the span with one of the TAG_BITs, or NULL. Forces and places must be named.
 */
const Chunk *clause_find(Chunks *chunks, Span span, guint64 tags);
