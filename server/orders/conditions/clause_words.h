/* clause_words.h - the words of one test within a condition, such as "Rennes is weakly held".
 *
 * clause_words.c sorts the words into a TestWords, and clause_meaning.c says which Condition that
 * is.
 */
#pragma once
#include "orders/conditions/condition_words.h"

typedef enum {
    NOUN_NONE,
    NOUN_ENEMY,
    NOUN_OURS, /* `force`, or with NULL the plan's own */
    NOUN_PLACE,
    NOUN_IT,   /* the plan's force, or the place last named */
    NOUN_THEY, /* the plan's force, or the enemy */
} NounKind;

typedef struct {
    NounKind kind;
    const Entity *force;
    Hex hex;
    const char *arm;
    gboolean hostile; /* some word says so: "cavalry" alone may be ours */
    gboolean named;   /* it is one commander, for whom any enemy must stand */
} Noun;

typedef enum {
    AS_SUBJECT,
    AS_OBJECT,
    AS_AGENT, /* after "by" */
    AS_SITE,  /* after "at" or "near" */
    NOUN_ROLES,
} NounRole;

/* The keys of [test_verb], and no verb but "is". */
typedef enum {
    SAYS_BE,
    SAYS_HOLD,
    SAYS_OURS,
    SAYS_THEIRS,
    SAYS_EMPTY,
    SAYS_LEAVE,
    SAYS_MEET,
    SAYS_SEE,
    SAYS_REACH,
    SAYS_APPEAR,
    SAYS_JOIN,
    SAYS_APPROACH,
    SAYS_ATTACK,
    SAYS_PRESS,
    SAYS_OUTNUMBER,
    SAYS_FALL,
    SAYS_TAKE,
    SAYS_LOSE,
    SAYS_LOSSES,
    SAYS_STRENGTH,
    SAYS_ODDS,
    SAYS_RELIEVE,
    SAYS_UNSUPPLIED,
    SAYS_SUPPLIED,
    SAYINGS,
} Saying;

/* Words of degree. A test is understood only if it has a use for each that was written. */
typedef enum {
    DEGREE_STRONG = 1 << 0,
    DEGREE_WEAK = 1 << 1,
    DEGREE_SUPERIOR = 1 << 2,
    DEGREE_INFERIOR = 1 << 3,
    DEGREE_GOOD = 1 << 4,
    DEGREE_POOR = 1 << 5,
    DEGREE_BELOW = 1 << 6,
    DEGREE_ABOVE = 1 << 7,
    DEGREE_WORSE = 1 << 8,   /* "or worse", whose way depends on whose figure it follows */
    DEGREE_ADVERSE = 1 << 9, /* the odds are the enemy's */
    DEGREE_RATIO = 1 << 10,
    DEGREE_PERCENT = 1 << 11,
    DEGREE_UNITS = 1 << 12,
    DEGREE_RANGE = 1 << 13,
} Degree;

typedef struct {
    Parser *parser;
    ConditionContext context;
    ConditionCue cue;

    Saying says;
    gboolean participle, is, has, negated, still;
    gboolean timed; /* a time follows by which it has not happened */
    Noun nouns[NOUN_ROLES];
    unsigned degrees;
    int ratio, percent, units, range;
} TestWords;

/* Reads the longest test that starts at *at, and moves *at past it; NULL if there is none. `words`
 * has its first three fields set, and the subject of the test before, if any; it is left as the
 * test's own. *error is set, and the test still returned, if a name in it is ambiguous. */
Condition *test_words_read(TestWords *words, const Token **at, const Token *end, GString *notes,
                           GError **error);

/* TRUE if punctuation stands before a token that is not the first, but for that of "Vire (0902)".
 */
static inline gboolean
token_follows_pause(const Token *token)
{
    gboolean echo = token_is_hex(token - 1) && (token[-1].marks & MARK_OPEN);
    return (token->marks & MARKS_PAUSE & ~(echo ? (unsigned)MARK_CLOSE : 0)) != 0;
}

/* The length of a verb of [test_verb] at `at`, or 0. */
guint test_words_match_verb(const Words *words, const Token *at, const Token *end, Saying *says);

/* NULL unless the engine can test all that the words say. */
Condition *test_meaning(const TestWords *written);
