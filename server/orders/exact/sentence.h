/* sentence.h - the orders of one sentence: "VII Corps hold, and VIII Corps march to Vire". */
#pragma once
#include "orders/exact/clause.h"

typedef struct {
    GPtrArray *clauses; /* of Clause: those read soundly, from the start */
    Clause *failure;    /* the reading that best shows why the rest is no order; may be NULL */
    gboolean sound;     /* the whole span is orders */
} Sentence;

/* `subjects` (of Entity; may be NULL) are those of a heading above the sentence. */
Sentence *sentence_read(Parser *parser, const Token *at, const Token *end,
                        const GPtrArray *subjects);
void sentence_free(Sentence *sentence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentence, sentence_free)

/* Adds a line for each order of a sound sentence that was typed as `text`: accepted, or refused
 * where the writer may not give it. FALSE if the lines are not all that it means, as where it gives
 * one force several steps. */
gboolean sentence_add_lines(const Parser *parser, const Sentence *sentence, const char *text,
                            GPtrArray *lines);
