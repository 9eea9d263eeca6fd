#include "orders/prose.h"

#include "orders/sequence.h"

#define NEGATIONS                                                                                  \
    "not|no|never|neither|nor|nobody|none|cannot|don t|dont|can t|cant|won t|wont|mustn t|"        \
    "shouldn t|shan t|isn t|aren t|doesn t|didn t|wouldn t|avoid|refrain|except|excluding|"        \
    "instead of|rather than|decided against|hold off|forget|disregard|ignore|scratch"
#define CONDITIONS                                                                                 \
    "if|unless|when|whenever|once|until|till|provided|providing|assuming|supposing|suppose|"       \
    "in case|in the event|in that case|as long as|so long as|as soon as|after|before|while|"       \
    "depending|permitting|subject to|on condition|otherwise|or else|failing that|should the|"      \
    "should they|should it|where possible"
#define HEDGES                                                                                     \
    "maybe|perhaps|possibly|might|tomorrow|next turn|next week|later|yesterday|last turn|option|"  \
    "options|alternative|alternatives|alternatively|idea|ideas|plan b|draft|thinking|thought|"     \
    "thoughts|considering|suggest|suggestion|suggestions|example|examples|contingency|fallback|"   \
    "previous|old|wrote|said|cancel|check|test|try|joking|kidding"
#define QUESTION_OPENERS                                                                           \
    "should|shall|can|could|would|will|may|is|are|does|do i|do we|do you|did|what|why|how|where|"  \
    "which|who"
#define GREETINGS                                                                                  \
    "hi|hello|hey|hiya|dear|greetings|good morning|good afternoon|good evening|morning|evening"
#define FAREWELLS                                                                                  \
    "thanks|thank you|many thanks|thx|ta|cheers|regards|best|best wishes|best regards|kind "       \
    "regards|warm regards|all the best|yours|sincerely|yours sincerely|yours truly|respectfully|"  \
    "good luck|bye|signed|talk soon|see you|see you tomorrow|over and out|take care"
#define SMALL_TALK                                                                                 \
    "here are|here is|here|these are|my|our|the|new|orders|as follows|follow|below|for|today|"     \
    "this turn|that all|that is all|that it|all|again|and|very much|a lot|there|umpire|everyone|"  \
    "general|gen|sir|ok|okay|right|please"
#define PREAMBLES "my orders|our orders|the orders|sorry|apologies|thanks|thank you"
#define RETRACTIONS                                                                                \
    "scratch that|cancel that|ignore that|forget that|forget it|belay that|disregard that|strike " \
    "that|never mind|no wait|actually no|actually don t|don t do that|do not do that|don t do "    \
    "it|don t do this|do not do this|not yet|not now|not today|not this turn|or not|just "         \
    "kidding|only joking|ignore the above|disregard the above|cancel the above|cancel this|"       \
    "cancel it|cancel these|cancel those|changed my mind|second thought|second thoughts"
#define LEAD_INS "but|and|only|just|all|both|this|that|these|of|do|so|the above|obviously|ps|p s"
#define OPEN_ENDS                                                                                  \
    "to|via|and|or|but|then|with|the|a|at|on|of|for|from|by|through|towards|toward|into|that|"     \
    "will|shall|should|must|is|are|have|having|let|letting|tell|whether|about|do|saint|st|"        \
    "not|never|don t|dont|if|unless|when|once|until|provided|case|as|after|before|while|maybe|"    \
    "perhaps|think|suppose|circumstances|account"

enum {
    SHORT = 3, /* words: a signature, or a bare afterthought */
};

gboolean
prose_asks(const Token *at, const Token *end)
{
    for (const Token *token = at + 1; token <= end; token++) {
        if (token->marks & MARK_QUESTION)
            return TRUE;
    }
    return span_match(span_skip(at, end, POLITE_WORDS "|so|and|then"), end, QUESTION_OPENERS) > 0;
}

/* The first of the words that is no part of a longer phrase of the ruleset's, or of "at once". */
static const Token *
find_free(Parser *parser, const Token *at, const Token *end, const char *words)
{
    if (span_find(at, end, words) == NULL)
        return NULL;
    while (at < end) {
        guint verb = parser_match_verb(parser, at, end);
        guint cue = parser_match_cue(parser, at, end);
        guint own = MAX(MAX(verb, cue), span_match(at, end, "at once"));
        if (span_match(at, end, words) >= MAX(own, 1))
            return at;
        at += MAX(own, 1);
    }
    return NULL;
}

ProseReason
prose_reason(Parser *parser, const Token *at, const Token *end)
{
    if ((end->marks & MARK_QUESTION) ||
        (prose_asks(at, end) && span_match(at, end, "should the|should they|should it") == 0))
        return PROSE_QUESTION;
    if (find_free(parser, at, end, CONDITIONS) != NULL)
        return PROSE_CONDITION;
    return find_free(parser, at, end, NEGATIONS) != NULL ? PROSE_NEGATION : PROSE_NONE;
}

static gboolean
is_writers(const Parser *parser, const Token *token)
{
    g_autoptr(Tokens) name = tokens_new(parser->writer->name != NULL ? parser->writer->name : "");
    for (const Token *word = name->first; word < name->end; word++) {
        gboolean initial = token->word[0] == word->word[0] && token->word[1] == '\0';
        if (initial || g_str_equal(word->word, token->word))
            return TRUE;
    }
    return FALSE;
}

static gboolean
could_be_person(Parser *parser, const Token *at, const Token *end)
{
    return end - at <= SHORT && g_unichar_isupper(g_utf8_get_char(at->start)) &&
           !parser_finds_name(parser, at, end) && !parser_finds_verb(parser, at, end) &&
           span_find(at, end, NEGATIONS "|" CONDITIONS "|" HEDGES "|" SMALL_TALK "|i|you") == NULL;
}

gboolean
prose_is_courtesy(Parser *parser, const Token *at, const Token *end, gboolean after_courtesy)
{
    if (span_match(at, end, "sent from my|get outlook for") > 0 && end - at <= 2 * SHORT)
        return TRUE;
    gboolean addressed = after_courtesy || span_match(at, end, GREETINGS "|" FAREWELLS) > 0;
    for (; at < end; at++) {
        at = span_skip(at, end, GREETINGS "|" FAREWELLS "|" SMALL_TALK);
        if (at < end && !is_writers(parser, at))
            return addressed && !(end->marks & MARK_QUESTION) && could_be_person(parser, at, end);
    }
    return TRUE;
}

const Token *
prose_skip_greeting(Parser *parser, const Token *at, const Token *end)
{
    if (span_match(at, end, GREETINGS) == 0)
        return at;
    const Token *rest = span_until(at, end, MARKS_PAUSE);
    return rest < end && prose_is_courtesy(parser, at, rest, FALSE) ? rest : at;
}

gboolean
prose_hedges(const Token *at, const Token *end)
{
    const Token *turn = span_find(at, end, "turn|turns|day");
    return span_find(at, end, HEDGES) != NULL || (turn != NULL && token_is_count(turn + 1));
}

gboolean
prose_is_preamble(Parser *parser, const Token *at, const Token *end)
{
    gboolean salutes = end - at <= SHORT && (end->marks & MARK_COMMA) &&
                       !token_is(at, "on|in|at|by|for|then|next|first|and|but|or");
    return (salutes || span_find(at, end, PREAMBLES "|" GREETINGS) != NULL) &&
           !prose_hedges(at, end) && !parser_finds_name(parser, at, end);
}

static gboolean
is_order(Parser *parser, const Token *at, const Token *end)
{
    g_autoptr(Sequence) sequence = sequence_read(parser, at, end, NULL);
    return sequence->sound;
}

/* TRUE for "If it is clear, bomb Vire", whose condition has its own order to govern. */
static gboolean
has_consequence(Parser *parser, const Token *condition, const Token *end)
{
    for (const Token *at = condition + 2; at < end; at++) {
        if (((at->marks & MARKS_PAUSE) || token_is(at, "then")) && is_order(parser, at, end))
            return TRUE;
    }
    return FALSE;
}

Reach
prose_reach(Parser *parser, const Token *at, const Token *end)
{
    Reach reach = {0};
    const Token *core = span_skip(at, end, LEAD_INS);
    const Token *condition = find_free(parser, at, end, CONDITIONS);
    gboolean brief = end - at <= SHORT;
    gboolean aside =
        span_find(at, end, "let me know|tell me") != NULL ||
        ((end->marks & MARK_QUESTION) && condition != NULL && token_is(condition, "when"));
    if (condition != NULL && !aside &&
        (condition == core || brief || span_find(at, end, "only if") != NULL) &&
        !token_is(condition, "otherwise|or") && !has_consequence(parser, condition, end) &&
        !(condition > core && is_order(parser, at, condition))) {
        reach.back = TRUE;
        reach.forward = !token_is(condition, "unless|until|till") && !token_is(at, "but");
    }
    const Token *exception = span_skip(at, end, "but|and");
    reach.back = reach.back || span_find(at, end, RETRACTIONS) != NULL ||
                 span_skip(at, end, NEGATIONS "|actually|wait|sorry") == end ||
                 (brief && prose_hedges(at, end) && !parser_finds_name(parser, at, end)) ||
                 (span_match(exception, end, "or|not|except|excluding|without|less|minus") > 0 &&
                  parser_finds_name(parser, at, end));
    reach.back_all = reach.back && (span_find(at, core, "all|both|these") != NULL ||
                                    span_find(at, end, "above|all that|all of that") != NULL);
    return reach;
}

gboolean
prose_ends_open(const Token *at, const Token *end)
{
    if (end - at > 1 && span_match(end - 2, end, RETRACTIONS) == 2)
        return FALSE;
    return at < end && ((end->marks & (MARK_HYPHEN | MARK_OPEN)) || token_is(end - 1, OPEN_ENDS) ||
                        (end - at > 1 && span_match(end - 2, end, OPEN_ENDS) == 2));
}

gboolean
prose_starts_open(const Token *at, const Token *end)
{
    return span_match(at, end, "and|or|but|then|with|using|otherwise|else") > 0;
}
