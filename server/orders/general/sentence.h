/* sentence.h - the orders of one sentence: "VII Corps hold, and VIII Corps march to Vire". */
#pragma once
#include "orders/general/clause.h"

typedef struct {
    GPtrArray *clauses; /* of Clause: those read soundly, from the start */
    Clause *failure;    /* the reading that best shows why the rest is no order; may be NULL */
    gboolean sound;     /* the whole span is orders */
} Sentence;

/* `subjects` (of Entity; may be NULL) are those of a heading above the sentence.
 *
 * The span may hold several sentences, since a plan is joined by putting its words together and
 * reading them again: "4th Armored to Rennes. If it is held, bypass it; otherwise take it. Then
 * hold there." A heading comes before its order, with a comma: "Tomorrow, VII Corps attack Vire".
 */
Sentence *sentence_read(Parser *parser, const Token *at, const Token *end,
                        const GPtrArray *subjects);
void sentence_free(Sentence *sentence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentence, sentence_free)

/* Adds a line for each order of a sound sentence that was typed as `text`: accepted, or refused
 * where the writer may not give it or it would only replace the one before it. */
void sentence_add_lines(const Parser *parser, const Sentence *sentence, const char *text,
                        GPtrArray *lines);
