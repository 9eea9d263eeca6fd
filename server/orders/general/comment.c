#include "orders/general/comment.h"

#include "orders/general/clause.h"
#include "orders/general/condition_words.h"
#include "orders/general/subjects.h"
#include "orders/general/time_words.h"

/* The anchors of a span. */
typedef struct {
    gboolean name;
    gboolean verb;
    gboolean goal;   /* a verb has a name after it */
    gboolean order;  /* and one of the writer's forces before it */
    gboolean limits; /* a time, a condition, or a word that makes the whole only a thought */
} Anchors;

gboolean
comment_opens_order(Parser *parser, const Token *at, const Token *end)
{
    const Words *words = parser->words;
    at = words_skip(words, "word.article", at, end);
    at += MAX(subjects_match(parser, at, end), words_match(words, "word.pronoun", at, end));
    if (clause_match_verb(parser, at, end) > 0)
        return TRUE;
    const Token *verb = words_skip(words, "word.opener", at, end);
    return clause_match_verb(parser, verb, end) > 0 ||
           words_match(words, "word.prepared", verb, end) > 0 ||
           (verb > at && places_match(parser->places, verb, end) > 0);
}

gboolean
comment_is_name(Parser *parser, const Token *at, const Token *end)
{
    return (at->numeral != NUMERAL_NONE && !token_is(at, "i|one|first")) ||
           places_match(parser->places, at, end) > 0 ||
           (!token_is(at, "i|one|first") && parser_match_unit(parser, at, end).length > 0 &&
            words_match(parser->words, "nationality", at, end) == 0);
}

static Anchors
find_anchors(Parser *parser, const Token *at, const Token *end)
{
    Anchors found = {0};
    gboolean force = FALSE, ordered = FALSE;
    for (; at < end; at++) {
        gboolean name = comment_is_name(parser, at, end);
        found.name |= name;
        found.goal |= name && found.verb;
        found.order |= name && ordered;
        force |= name && parser_match_unit(parser, at, end).length > 0;
        gboolean verb = clause_match_verb(parser, at, end) > 0;
        found.verb |= verb;
        ordered |= force && (verb || token_is(at, "to"));
        found.limits |= words_match(parser->words, "colour.limits", at, end) > 0 ||
                        condition_cue(at, end) != CUE_NONE ||
                        time_read(parser, at, end, NULL, NULL).role == TIME_START;
    }
    return found;
}

/* A comment runs to a pause, or to where the orders go on. */
static const Token *
find_stop(Parser *parser, const Token *at, const Token *end)
{
    while (++at < end && !(at->marks & MARKS_PAUSE) && !token_is(at, "then") &&
           !(token_is(at, "and|but|so") && comment_opens_order(parser, at + 1, end)))
        continue;
    return at < end && token_is(at - 1, "and|but") ? at - 1 : at;
}

/* "While the enemy is busy, ...", "Kluck is too far back, so ..." */
static const Token *
opening_end(Parser *parser, const Token *at, const Token *end)
{
    const Words *words = parser->words;
    const Token *stop = find_stop(parser, at, end);
    if (stop == end || (stop->marks & MARKS_END) || token_is(stop, "and|but|then") ||
        words_find(words, "colour.mood", at, stop) != NULL)
        return at;
    Anchors found = find_anchors(parser, at, stop);
    const Token *state = words_find(words, "colour.state", at + 1, stop);
    gboolean tells = state != NULL && !found.goal && !comment_opens_order(parser, at, stop) &&
                     words_match(words, "chat.bidding", state, stop) == 0;
    gboolean explains = words_match(words, "colour.cause", at, stop) > 0 && !found.order;
    return !found.limits && (tells || explains) ? stop + token_is(stop, "so") : at;
}

const Token *
comment_end(Parser *parser, const Token *at, const Token *end, gboolean opens)
{
    if (opens)
        return opening_end(parser, at, end);
    const Words *words = parser->words;
    gboolean paused = (at->marks & (MARK_COMMA | MARK_DASH | MARK_OPEN)) != 0;
    guint reason = words_match(words, "colour.reason", at, end);
    /* "..., don't pick any fights" */
    if ((paused || token_is(at, "without")) && words_match(words, "colour.refusal", at, end) > 0) {
        const Token *stop = find_stop(parser, at, end);
        Anchors found = find_anchors(parser, at, stop);
        return !found.name && !found.limits &&
                       words_find(words, "colour.fighting", at, stop) != NULL
                   ? stop
                   : at;
    }
    const Token *verb = at + token_is(at, "and|to");
    guint outcome = verb > at || paused ? words_match_verb(words, "colour.outcome", verb, end,
                                                           FORM_PLAIN | FORM_ING)
                                        : 0;
    if ((reason + outcome == 0 && !paused) || words_match(words, "cue.to", at, end) > 1)
        return at;
    const Token *stop = find_stop(parser, outcome > 0 ? verb : at, end);
    Anchors found = find_anchors(parser, at, stop);
    if (found.limits || found.order ||
        (reason > 0 && words_find(words, "colour.of_orders", at, stop) != NULL))
        return at;
    if (outcome > 0)
        return clause_match_verb(parser, verb, end) > outcome ? at : stop;
    if (reason > 0) {
        gboolean goes_on =
            at + reason == stop ||
            (token_is(at, "while|whilst") && comment_opens_order(parser, at + 1, stop) &&
             !token_is(at + 1, "it|they|he")) ||
            (token_is(at, "while|whilst") && found.goal) ||
            (found.goal && token_is(at, "so|before|while") &&
             comment_opens_order(parser, at + reason, stop));
        return goes_on ? at : stop;
    }
    if (words_match(words, "colour.remark", at, stop) > 0 ||
        (token_is(at, "he|it|that") && token_is_possessive(at)))
        return found.goal || span_match(at + 1, stop, "is to|are to|to") > 0 ||
                       (!token_is(at, "he|they|keeping|staying|not") &&
                        words_find(words, "colour.hedge", at, stop) != NULL)
                   ? at
                   : stop;
    gboolean idle = !found.name && !found.verb && stop - at > 1 && stop == end &&
                    parser_match_cue(parser, at, stop) == 0 && !token_is(at, "and|but|or|then") &&
                    words_find(words, "colour.hedge", at, stop) == NULL &&
                    words_find(words, "compass", at, stop) == NULL &&
                    words_find(words, "doubtful", at, stop) == NULL;
    return idle ? stop : at;
}
