/* matching.h - what the parts of verb_match.c share while they read one span with one verb.
 *
 * A function that takes a part of the order returns the token after it, or NULL if none is there.
 */
#pragma once
#include "orders/general/arguments.h"
#include "orders/general/verb_match.h"

/* The state of reading the span with one verb. */
typedef struct {
    Parser *parser;
    Clause *clause;
    const Token *first;
    const Token *end;
    VerbGuess guess;
    ClauseContext context;
    Standpoint standpoint;
    GArray *route;     /* of Where: the places on the way */
    const Param *goal; /* the verb's first place; may be NULL */
    gboolean named;    /* subjects were read, or were at fault */
    gboolean cued;
    gboolean counted;    /* a number was read, as in "detach 5 from" and "raise 5 for" a subject */
    gboolean may_borrow; /* the context has subjects */
    gboolean in_motion;  /* a word such as "advance" stands before the verb */
    gboolean sent;       /* the subjects are the verb's object */
    unsigned tried;      /* a bit for each parameter that was read, or was at fault */
    guint passed;        /* words taken for colour */
    gboolean again;      /* the subjects were named a second time */
    gboolean unknown_verb; /* one of them stands for the verb */
    const Token *unplaced; /* one of them follows the verb, and so may give a place; or NULL */
    const Token *colour_at, *colour_end; /* those not yet said back; or NULL */
} VerbMatch;

gboolean match_before_verb(const VerbMatch *match, const Token *at);
const Token *match_limit(const VerbMatch *match, const Token *at);

/* The length of a phrase of the class at `at`. */
guint match_phrase(const VerbMatch *match, const char *class, const Token *at);

gboolean match_verb_is(const VerbMatch *match, const char *class);
unsigned match_bit(const VerbMatch *match, const Param *param);
gboolean match_is_open(const VerbMatch *match, const Param *param);
guint match_cue_of(const VerbMatch *match, const Param *param, const Token *at);
guint match_filler_length(const VerbMatch *match, const Token *at);

/* The length of the longest cue at `at`: of the flags, or of the other parameters. */
guint match_cue_length(const VerbMatch *match, const Token *at, gboolean flags,
                       const Param **which);

guint match_keyword_length(const VerbMatch *match, const Token *at);

/* The words from `at` up to the next that could start another part of the order. */
Stretch match_stretch(const VerbMatch *match, const Token *at);

/* Takes the error, if there is one. */
void match_record(VerbMatch *match, GError *error, ptrdiff_t unread);

json_t *match_hex_value(const VerbMatch *match, Hex hex);
const Token *match_take_strays(VerbMatch *match, const Token *at);

/* match_forces.c */

const Token *match_take_subjects(VerbMatch *match, const Token *at);
gboolean match_looks_like_unit(Stretch words);

/* The subjects, where they are named at `at` or after a word such as "with". */
const Token *match_take_who(VerbMatch *match, const Token *at, gboolean here, guint keyword);

/* What is said of parts of the subjects: "less 5th Armored", "with 29th and 30th", "5th leading".
 */
const Token *match_take_parts(VerbMatch *match, const Token *at);

/* Whom the subjects are to support or follow, if the span does not say; or NULL. */
const Entity *match_friend_meant(const VerbMatch *match);

/* match_values.c */

/* TRUE for the hex in "march at 0415" or "by 1445". Where the verb's own form has that word before
 * the place, as in "hold at 0905", it is a hex. */
gboolean match_may_be_time(const VerbMatch *match, const Param *param, const Token *at,
                           const Token *after);

/* With `insist`, a value that cannot be read is a fault; without, it gives NULL. */
const Token *match_take_value(VerbMatch *match, const Param *param, const Token *at,
                              gboolean insist);

gboolean match_value_starts(VerbMatch *match, const Param *param, const Token *at);

/* Several parameters may share a cue, as in "at Vire" and "at 2:1"; the value decides. */
const Token *match_take_cued(VerbMatch *match, const Token *at, gboolean insist);

/* A value with no cue: one that plainly stands there or, with `guess`, any that is wanted. */
const Token *match_take_direct(VerbMatch *match, const Token *at, gboolean guess);

/* TRUE if the next value with no cue is a text, of which even "the" is a part. */
gboolean match_awaits_text(const VerbMatch *match);

/* match_colour.c */

/* The subjects named a second time, or another force that goes with them. */
const Token *match_take_again(VerbMatch *match, const Token *at);

/* Words that only lead up to a goal which is named later: "along the ridge to Roncourt", "the
 * remnants at Vire". */
const Token *match_take_approach(VerbMatch *match, const Token *at);

/* A word that is no anchor. match_end_colour() says back a run of them, and match_check_colour()
 * faults a clause that needed them. */
const Token *match_take_colour(VerbMatch *match, const Token *at);
void match_end_colour(VerbMatch *match);
void match_check_colour(VerbMatch *match);

/* match_extras.c */

/* A place or odds for which the verb has no parameter, but a plan can provide. */
const Token *match_take_extra(VerbMatch *match, const Token *at);

/* Words that say how, or that name again what the verb already implies. */
const Token *match_take_manner(VerbMatch *match, const Token *at, guint longer_than);

const Token *match_take_idle_words(VerbMatch *match, const Token *at);

/* Words after the verb that say only where the troops start, which way they go, or that there is an
 * enemy. */
const Token *match_skip_bearings(VerbMatch *match, const Token *at);
