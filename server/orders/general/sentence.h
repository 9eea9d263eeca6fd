/* sentence.h - a sentence read into its parts: who is to do what and where, in what order, and on
 * what conditions. sentence_orders.h makes orders and plans of them. */
#pragma once
#include "orders/general/asides.h"
#include "orders/general/clause.h"

/* A clause, and how it stands to the others. */
typedef struct Part Part;
struct Part {
    Clause *clause;
    const char *start, *end; /* in the text */
    GPtrArray *asides;       /* of Aside: its own */
    Hex last;                /* the place last named before it */
    guint period;            /* rises at each full stop */
    const Part *head;        /* the part whose condition governs it, perhaps itself; or NULL */
    gboolean otherwise;      /* it is for when that condition fails */
    gboolean has_otherwise;  /* some later part is */
    gboolean joined;         /* it comes after "and" */
    gboolean contrasts;      /* or after "but" */
    gboolean left_behind;    /* "leaving ..." */
    gboolean resumes;        /* "then resume" comes after it */
};

typedef struct {
    GPtrArray *parts; /* of Part: those read soundly, from the start */
    Asides *asides;   /* may be NULL */
    GPtrArray *lent;  /* of Entity: the force that a condition names, for an "it" after it */

    Clause *failure;  /* the reading that best shows why the rest is no order; may be NULL */
    const char *rest; /* where in the text the words that were not read begin; or NULL */
    gboolean sound;   /* the whole span is orders */
    char *doubt;      /* why he must be asked about them all the same; or NULL */
} Sentence;

/* `subjects` (of Entity; may be NULL) are those of a heading above the sentence.
 *
 * The span may hold several sentences, since a plan is joined by putting its words together and
 * reading them again: "4th Armored to Rennes. If it is held, bypass it; otherwise take it. Then
 * hold there." A heading comes before its order, with a comma: "Tomorrow, VII Corps attack Vire".
 */
Sentence *sentence_read(Parser *parser, const Token *at, const Token *end,
                        const GPtrArray *subjects);

/* Adds a clause, which it takes, and makes the sentence sound. With NULL it makes a new one. */
Sentence *sentence_add(Sentence *sentence, Clause *clause, const Token *at, const Token *end);

void sentence_free(Sentence *sentence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentence, sentence_free)

/* The first and last of its clauses, of which it must have some. */
const Clause *sentence_first(const Sentence *sentence);
const Clause *sentence_last(const Sentence *sentence);
