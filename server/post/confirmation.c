#include "post/confirmation.h"

#include "common/pattern.h"
#include "common/text.h"
#include "orders/text/words.h"

/* What a clause says. A line says the sum of its clauses. */
typedef enum {
    SAYS_YES = 1,
    SAYS_OK = 2, /* a yes if it stands alone, but also how people begin a new order */
    SAYS_NO = 4,
    SAYS_DOUBT = 8,
    SAYS_MORE = 16,
} Says;

#define IT "(it|this|that|them|those|(this|that|the|my) (one|e ?mail|mail|message|orders?))"
#define COURTESY                                                                                   \
    "please|thanks|thank you|sorry|oops|cheers|regards|no (problem|worries)"                       \
    "|(hi|hello|dear)( umpire| there)?"
#define CLAUSE(words) "^((" COURTESY ") )*(" words ")( (" COURTESY "))*$"
#define YES "yes|yep|yeah|yup|aye|oui|ja"
#define MINE                                                                                       \
    "(" IT " )?(was|is|s|were|are) (me|mine|from me)|me|mine|i (did|(sent|wrote|did send) " IT ")" \
    "|" IT " (was|is)|(i )?confirm(ed)?( " IT ")?|release( " IT ")?"
#define NOT_MINE                                                                                   \
    "(" IT " )?((was|is|s) )?(not|wasn t|isn t|wasnt) (me|mine|from me)"                           \
    "|(i )?(did not|didn t|didnt|never)( (send|sent|write|wrote)( " IT ")?)?"                      \
    "|(" IT " (was|is|s) )?(a )?(forged|forgery|fake)|discard( " IT ")?"

/* Why the mail was no reply. */
#define EXCUSE                                                                                     \
    "(but )?(i )?((always|just|keep) )?(forget|forgot|forgetting|didn t|did not) (to )?"           \
    "((press|hit|click|use) |send " IT " as a )?reply( again)?|is " IT " a problem"

/* Any other clause that turns, limits or speaks of the held mail may be a reservation. */
#define RESERVATION "\\b(but|though|although|however|" IT "|orders?|mind|early)\\b|n t\\b"

/* The first that fits a clause, as text_fold() gives it. */
static const struct {
    const char *pattern;
    Says says;
} CLAUSES[] = {
    {"^$|" CLAUSE(COURTESY), 0},
    {CLAUSE(YES "|y|si|((" YES "|ok|okay) )?(" MINE ")"), SAYS_YES},
    {CLAUSE("no|n|nope|non|nein|nee|((no|nope) )?(" NOT_MINE ")"), SAYS_NO},
    {CLAUSE("ok|okay|correct|sure|of course|go ahead"), SAYS_OK},
    {CLAUSE(EXCUSE), SAYS_MORE},
    {RESERVATION, SAYS_DOUBT | SAYS_MORE},
    {"^(" YES ")\\b", SAYS_YES | SAYS_MORE},
    {"", SAYS_MORE},
};

enum {
    FIRST_LOOSE = G_N_ELEMENTS(CLAUSES) - 3, /* from here, a pattern fits only part of a clause */
};

static Says
read_clause(const char *clause)
{
    g_autofree char *words = text_fold(clause);
    gsize i = 0;
    while (!pattern_matches(CLAUSES[i].pattern, words, 0))
        i++;
    Says says = CLAUSES[i].says;
    g_autoptr(Tokens) tokens = tokens_new(words);
    if (i >= FIRST_LOOSE &&
        words_skip(NULL, "chat.farewell", tokens->first, tokens->end) == tokens->end)
        says = SAYS_MORE;
    else if (i >= FIRST_LOOSE &&
             words_find(NULL, "reservation", tokens->first, tokens->end) != NULL)
        says = SAYS_DOUBT | SAYS_MORE;
    return strchr(clause, '?') != NULL && !(says & SAYS_MORE) ? SAYS_DOUBT : says;
}

/* Sets *opening to what the first clause says that is more than a courtesy. */
static Says
read_line(const char *line, Says *opening)
{
    const GRegex *gap = pattern_of("[,.;:!–—…]|(?<=\\?) | - | (?=but )", G_REGEX_CASELESS);
    g_auto(GStrv) clauses = g_regex_split(gap, line, 0);
    Says all = 0;
    for (char **clause = clauses; *clause != NULL; clause++) {
        Says says = read_clause(*clause);
        *opening = all == 0 ? says : *opening;
        all |= says;
    }
    return all;
}

Confirmation
confirmation_read(const char *text)
{
    if (text[0] == '\0')
        return CONFIRMATION_YES;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    char **rest = lines;
    Says opening = 0;
    Says says = 0;
    while (says == 0 && *rest != NULL)
        says = read_line(*rest++, &opening);
    if (opening == SAYS_NO && (says & (SAYS_YES | SAYS_OK)) == 0)
        return CONFIRMATION_NO;
    if ((opening & (SAYS_YES | SAYS_OK)) == 0 || (says & (SAYS_NO | SAYS_DOUBT)) != 0)
        return CONFIRMATION_UNCLEAR;
    for (; *rest != NULL; rest++) {
        Says below = read_line(*rest, &opening);
        if ((below & (SAYS_NO | SAYS_DOUBT)) != 0)
            return CONFIRMATION_UNCLEAR;
        /* A line of one word is taken for his name. */
        says |= strchr(*rest, ' ') != NULL ? below & SAYS_MORE : 0;
    }
    return (says & SAYS_YES) != 0 || says == SAYS_OK ? CONFIRMATION_YES : CONFIRMATION_UNCLEAR;
}

char *
confirmation_remove(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Says opening = 0;
    for (char **line = lines; *line != NULL && !(read_line(*line, &opening) & SAYS_MORE); line++)
        **line = '\0';
    return g_strjoinv("\n", lines);
}
