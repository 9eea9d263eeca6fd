/* clause.h - one order from a span of words.
 *
 * The span is read once for each verb whose phrase stands in it, and once for the implied verb. A
 * reading is sound only if it accounts for every word. A game's own verb goes before a task. */
#pragma once
#include "orders/general/parser.h"

typedef struct {
    const Verb *verb;
    GPtrArray *subjects; /* of Entity; empty for a verb that has none */
    json_t *args;        /* those that were given */
    GString *notes;
    char *text;            /* as typed, once it is part of a Sentence */
    GError *fault;         /* the first; NULL if the reading is sound */
    guint faults;          /* how many there are */
    guint strays;          /* words that have no part in it */
    guint unread;          /* those, and the words of unknown names */
    guint phrase;          /* the length of its verb's phrase; 0 where that is implied */
    gboolean inherited;    /* its subjects were not named in the span */
    gboolean sweeping;     /* its subjects are the writer's whole command */
    gboolean follows;      /* it comes after "then" */
    gboolean certain;      /* no looser reading could mend its fault */
    gboolean needs_troops; /* a general could not do it alone */
    gboolean doubtful;     /* its words have another sense: "take VII Corps to Vire" */
    gboolean partial;      /* as its ClauseContext was */
    gboolean has_text;     /* it ends in a PARAM_TEXT */
} Clause;

typedef struct {
    const GPtrArray *subjects; /* stand in where the span names none; may be NULL */
    const GPtrArray *heading;  /* settles an ambiguous name; may be NULL */
    gboolean partial;          /* subjects and required parameters may be missing */
} ClauseContext;

/* The sound reading with the longest phrase, or else the least faulty. NULL if no verb fits. */
Clause *clause_read(Parser *parser, const Token *at, const Token *end, ClauseContext context);

/* One with no subjects or parameters yet. */
Clause *clause_new(const Verb *verb);
void clause_free(Clause *clause);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clause, clause_free)

static inline gboolean
clause_is_sound(const Clause *clause)
{
    return clause != NULL && clause->fault == NULL;
}

/* Its order for one of its subjects, or for none. */
Order *clause_order(const Parser *parser, const Clause *clause, const Entity *subject);
