/* clause.h - one order, or one step of a plan, from a span of words.
 *
 * The span is read once for each verb whose phrase stands in it, and once for the implied verb. A
 * reading is sound only if it accounts for every word, or where it is tolerant for every anchor. */
#pragma once
#include "orders/general/parser.h"
#include "orders/names/where.h"

typedef struct {
    const Verb *verb;
    GPtrArray *subjects; /* of Entity; empty for a verb that has none */
    GPtrArray *less;     /* of Entity: the parts of them that are left out */
    json_t *args;        /* those that were given */
    json_t *way;         /* hexes' names: where to go first, if the verb has no parameter for it */
    Where where;         /* its first place, as it was given */
    int odds;            /* those that it is to wait for, if the verb has no parameter for them */
    const Entity *awaited; /* a friend for whom it is to wait; or NULL */
    GString *notes;

    GError *fault;                       /* the first; NULL if the reading is sound */
    guint faults;                        /* how many there are */
    guint strays;                        /* words that have no part in it */
    guint unread;                        /* those, and the words of unknown names */
    guint guesses;                       /* the parts that it had to supply or stretch */
    const char *stray_start, *stray_end; /* the first run of strays in the text, or NULL */

    guint phrase;          /* the length of its verb's phrase; 0 where that is implied */
    gboolean own;          /* that is one of the game's own phrases */
    gboolean alongside;    /* it is a bare "-ing", which need not come after what went before */
    gboolean stops;        /* it is "stop at" or the like */
    gboolean needs_troops; /* no commander could do it alone */
    gboolean crosses;      /* it is "cross at" or the like */
    gboolean forbidden;    /* it "is not to" be done, which needs an "until" */
    gboolean sited;        /* it is done on the spot, so only after a march that comes before it */
    gboolean inherited;    /* its subjects were not named in the span */
    gboolean sweeping;     /* its subjects are the writer's whole command */
    gboolean follows;      /* it comes after "then" */
    gboolean prepared;     /* it is only to be prepared for */
    gboolean has_text;     /* it ends in a PARAM_TEXT */
} Clause;

/* What went before. Any of it may be NULL or HEX_NONE. */
typedef struct {
    const GPtrArray *subjects; /* stand in where the span names none */
    const GPtrArray *heading;  /* settles an ambiguous name */
    gboolean partial;          /* subjects and required parameters may be missing */
    gboolean hasty;            /* only a sound reading is wanted, so each ends at its first fault */
    const char *tolerant;      /* unknown words before this point of the text are colour; or NULL */
    gboolean conditional;      /* it answers a condition, so an attack needs no place */
    const Entity *friend;      /* whom it supports or follows, if it does not say */
    const Entity *object;      /* the same, for a force that is not named again */
    Hex from;                  /* where an earlier step leaves the force */
    Hex last;                  /* what "it" and "there" mean */
    Hex target;                /* what it attacks or scouts, if it does not say */
} ClauseContext;

/* The best of the sound readings, or else the least faulty. NULL if no verb fits. */
Clause *clause_read(Parser *parser, const Token *at, const Token *end, ClauseContext context);

/* The length of the longest phrase for any verb or task at `at`, in any form that can order. */
guint clause_match_verb(Parser *parser, const Token *at, const Token *end);

/* One with no subjects or parameters yet. */
Clause *clause_new(const Verb *verb);
void clause_free(Clause *clause);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clause, clause_free)

static inline gboolean
clause_is_sound(const Clause *clause)
{
    return clause != NULL && clause->fault == NULL;
}

/* Unless it has a fault already, gives it that of words that have no part in it. */
void clause_add_strays(Clause *clause, const Token *at, const Token *end);

/* Says in `notes` that the words were seen, and change nothing. */
void notes_add_colour(GString *notes, const Token *at, const Token *end);

/* Its order for one of its subjects, or for none. */
Order *clause_order(const Parser *parser, const Clause *clause, const Entity *subject);
