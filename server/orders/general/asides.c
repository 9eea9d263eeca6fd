#include "orders/general/asides.h"

#include "orders/general/clause.h"
#include "orders/general/comment.h"
#include "orders/general/subjects.h"
#include "orders/general/time_words.h"

typedef struct {
    Parser *parser;
    const Token *end;
    ConditionContext context;
} Scan;

static guint
phrase(const Scan *scan, const char *class, const Token *at)
{
    return words_match(scan->parser->words, class, at, scan->end);
}

/* The next pause, "then" or "otherwise". The comma of a list of names is none. */
static const Token *
next_pause(const Scan *scan, const Token *at)
{
    while (++at < scan->end && !(at->marks & MARKS_PAUSE) && !token_is(at, "then") &&
           phrase(scan, "join.otherwise", at) == 0)
        continue;
    return at < scan->end && token_is(at - 1, "and|or") ? at - 1 : at;
}

/* The "until" or "for" that follows a step's start; or the end. */
static const Token *
find_step_end(const Scan *scan, const Token *at)
{
    const Token *stop = span_until(at, scan->end, MARKS_BREAK);
    for (at += 2; at < stop; at++) {
        if (!token_is(at - 1, "and|or|not") &&
            (condition_cue(at, scan->end) == CUE_UNTIL ||
             time_read(scan->parser, at, scan->end, NULL, NULL).role == TIME_END))
            return at;
    }
    return scan->end;
}

/* Where a condition ends. One that the engine can test ends with the words that it understands,
 * if the order plainly goes on from there. Any other runs to a pause. */
static const Token *
condition_end(const Scan *scan, const Token *at, gboolean opens)
{
    const Token *limit =
        condition_cue(at, scan->end) == CUE_WHEN ? find_step_end(scan, at) : scan->end;
    const Token *known = condition_extent(scan->parser, at, limit, scan->context);
    const Token *pause = next_pause(scan, MAX(known - 1, at));
    pause = MIN(pause, limit);
    if (known == at && pause == at + 1)
        return at;
    if (known > at && known < pause) {
        const Token *next = known + (opens ? 0 : phrase(scan, "join", known));
        gboolean other_force = next > known && subjects_match(scan->parser, next, scan->end) > 0 &&
                               condition_cue(at, scan->end) == CUE_IF;
        if ((comment_opens_order(scan->parser, next, scan->end) && !other_force) ||
            condition_cue(next, scan->end) != CUE_NONE ||
            time_read(scan->parser, next, scan->end, NULL, NULL).role != TIME_NONE ||
            phrase(scan, "word.keyword", next) > 0 || phrase(scan, "remark", known) > 0 ||
            (!opens && phrase(scan, "word.goes_on", known) > 0))
            return known;
    }
    if (known == pause || !opens ||
        (pause < scan->end && !(pause->marks & MARKS_END) && !token_is(pause, "but|and")))
        return pause;
    /* "if it is forced back it goes to Vire" */
    for (const Token *word = at + 3; word < pause; word++) {
        if (phrase(scan, "word.pronoun", word) > 0 && phrase(scan, "word.pronoun", word + 1) == 0 &&
            !token_is(word - 1, "and|or|that") &&
            (!token_is(word, "it") || clause_match_verb(scan->parser, word - 1, word) == 0))
            return word;
    }
    const Token *order = NULL;
    for (const Token *word = pause - 1; word > at + 1; word--) {
        if (comment_opens_order(scan->parser, word, scan->end) && !token_is(word, "to") &&
            (order == NULL || subjects_match(scan->parser, word, scan->end) >= order - word))
            order = word;
    }
    return order != NULL ? order : pause;
}

/* A purpose runs to a pause, or to the next force's order. */
static const Token *
remark_end(const Scan *scan, const Token *at, gboolean *doubtful)
{
    gboolean reports = phrase(scan, "remark.report", at) > 0;
    const Token *word = at + phrase(scan, "remark", at);
    const Token *pause = next_pause(scan, word - 1);
    for (; word < pause; word++) {
        if (token_is(word, "and") && comment_opens_order(scan->parser, word + 1, scan->end) &&
            (reports || subjects_match(scan->parser, word + 1, scan->end) > 0))
            break;
        *doubtful = *doubtful || phrase(scan, "word.restricts", word) > 0 ||
                    (!reports && condition_cue(word, scan->end) != CUE_NONE);
    }
    return word;
}

/* Makes the aside a time, if one starts there that is longer than the order's own words. */
static void
find_time(const Scan *scan, Aside *aside, guint own, gboolean after_verb)
{
    static const ConditionCue cues[] = {
        [TIME_START] = CUE_WHEN, [TIME_END] = CUE_UNTIL, [TIME_DEADLINE] = CUE_NONE};
    const Token *at = aside->at;
    TimePhrase time = time_read(scan->parser, at, scan->end, NULL, NULL);
    /* "wait two days" */
    if (time.role == TIME_NONE && after_verb && (token_is_count(at) || token_is(at, "a|an")) &&
        !token_is_hex(at)) {
        TimePhrase length = time_read_as(scan->parser, TIME_END, at, scan->end, NULL, NULL);
        time = length.test == TEST_LASTED ? length : time;
    }
    /* Where a turn is a day, "by 1005" is as likely to give the route. */
    if (time.role == TIME_DEADLINE && scan->parser->by_day && token_is(at, "by") &&
        time.end == at + 2 && places_match(scan->parser->places, at + 1, time.end) > 0)
        return;
    /* "up to 1825" and "to about 0924" give a hex. */
    const Token *number = at + span_match(at, scan->end, "up to|about");
    if (number > at && time.end == number + 1 &&
        places_match(scan->parser->places, number, time.end) > 0 &&
        (token_is(at, "up") || (aside->index > 0 && token_is(at - 1, "to"))))
        return;
    if (time.role == TIME_NONE || time.end <= at + own || time.end < aside->end ||
        (token_is(at, "from") && token_is_hex(at + 1) && token_is(time.end, "to")))
        return;
    aside->end = time.end;
    aside->cue = cues[time.role];
    aside->timed = TRUE;
}

/* The length of words at `at` that are the order's, though they hold a condition's cue. */
static guint
own_words(const Scan *scan, const Token *at, gboolean after_verb)
{
    guint length = MAX(phrase(scan, "join", at),
                       MAX(phrase(scan, "manner", at), phrase(scan, "word.filler", at)));
    const Token *known = length > 0 && condition_cue(at, scan->end) != CUE_NONE
                             ? condition_extent(scan->parser, at, scan->end, scan->context)
                             : at;
    if (known > at + length || (token_is(at, "the") && condition_cue(at, scan->end) != CUE_NONE) ||
        phrase(scan, "remark", at) > length)
        return 0;
    /* "while VIII Corps marches" */
    if (token_is(at, "while|whilst") &&
        subjects_match(scan->parser,
                       words_skip(scan->parser->words, "word.article", at + 1, scan->end),
                       scan->end) > 0 &&
        comment_opens_order(scan->parser, at + 1, scan->end))
        return 1;
    /* "hold at 0905" */
    if (after_verb && at + 1 < scan->end && token_is(at, "at") && token_is_hex(at + 1) &&
        places_match(scan->parser->places, at + 2, scan->end) == 0)
        length = 2;
    guint verb = clause_match_verb(scan->parser, at, scan->end);
    const Token *after = at + verb;
    gboolean whole =
        after == scan->end || (after->marks & MARKS_PAUSE) || phrase(scan, "join", after) > 0;
    for (const Token *word = at + 1; word < after && !whole; word++) {
        if (condition_cue(word, scan->end) != CUE_NONE)
            verb = MIN(verb, (guint)(word - at));
    }
    return MAX(length, verb);
}

/* TRUE if the order after the aside is for that force. */
static gboolean
lends_subject(const Scan *scan, const Aside *aside, const Entity *force)
{
    NameMatch name = parser_match_unit(
        scan->parser, words_skip(scan->parser->words, "word.article", aside->end, scan->end),
        scan->end);
    return name.length == 0 || name.found->pdata[0] == force;
}

/* TRUE for "when it arrives" of a force that is yet to, whose orders wait for it in any case. */
static gboolean
is_arrival(const Scan *scan, const Aside *aside)
{
    const Entity *force = scan->context.force;
    const Token *verb = aside->at + 1;
    for (; verb < aside->end &&
           words_match_verb(scan->parser->words, "word.arrives", verb, aside->end, FORM_PLAIN) == 0;
         verb++) {
        NameMatch name = parser_match_unit(scan->parser, verb, aside->end);
        if (name.length > 0 && scan->context.force != NULL)
            return FALSE;
        force = name.length > 0 && force == NULL ? name.found->pdata[0] : force;
    }
    if (verb == aside->end || force == NULL || span_find(aside->at, verb, "enemy") != NULL)
        return FALSE;
    g_autoptr(GPtrArray) units = board_units_under(force);
    const Token *rest =
        verb + words_match_verb(scan->parser->words, "word.arrives", verb, aside->end, FORM_PLAIN);
    return units->len == 0 &&
           (rest == aside->end ||
            time_read(scan->parser, rest, aside->end, NULL, NULL).end == aside->end) &&
           (scan->context.force != NULL || lends_subject(scan, aside, force));
}

Asides *
asides_new(Parser *parser, const Token *at, const Token *end, const Entity *force,
           const char *tolerant)
{
    /* Only the extent of a condition is wanted here, so any place will do for "it". */
    Scan scan = {parser, end, {force, hex_at(1, 1)}};
    Asides *asides = g_new(Asides, 1);
    asides->list = g_array_new(FALSE, FALSE, sizeof(Aside));
    asides->first = asides->end = g_new(Token, (gsize)(end - at) + 1);
    const Token *first = at, *timed_end = NULL;
    unsigned marks = 0;
    gboolean opens = TRUE, after_verb = FALSE, camps = FALSE, aims = FALSE;
    while (at < end) {
        /* A capital shows where a line with no stop was joined to the one above. */
        opens = opens || (at->marks & (MARKS_END | MARK_COLON)) ||
                (g_ascii_isupper(at->start[0]) && g_ascii_islower(at->start[1]) &&
                 condition_cue(at, end) == CUE_IF);
        guint own = own_words(&scan, at, after_verb);
        Aside aside = {at, at, CUE_NONE, .index = (guint)(asides->end - asides->first)};
        if (own == 0 && phrase(&scan, "remark", at) > 0 && aside.index > 0)
            aside.end = remark_end(&scan, at, &aside.doubtful);
        else if (own == 0 && (aside.cue = condition_cue(at, end)) != CUE_NONE)
            aside.end = condition_end(&scan, at, opens);
        find_time(&scan, &aside, own, after_verb);
        if (tolerant != NULL && at->start < tolerant &&
            (own == 0 || token_is(at, "and|while|whilst") ||
             phrase(&scan, "colour.remark", at) >= own) &&
            (aside.end == at || phrase(&scan, "colour.reason", at) > 1) &&
            (aside.index > 0 || at == first) &&
            !(at > first && (opens && (at->marks & MARKS_END)))) {
            const Token *stop = comment_end(parser, at, end, at == first);
            aside = stop > at && stop[-1].start < tolerant
                        ? (Aside){at, stop, CUE_NONE, .index = aside.index}
                        : aside;
        }
        /* "until noon, when it marches" goes on to the next step. */
        if (aside.cue == CUE_WHEN && timed_end == at && (at->marks & MARK_COMMA) &&
            comment_opens_order(parser, at + 1, end)) {
            marks |= at++->marks;
            continue;
        }
        if (aside.cue == CUE_WHEN && is_arrival(&scan, &aside))
            aside.cue = CUE_NONE;
        timed_end = aside.timed && aside.cue == CUE_UNTIL ? aside.end : NULL;
        /* One who is to camp somewhere tonight sets off now. */
        if (aside.timed && aside.cue == CUE_WHEN &&
            phrase(&scan, "word.tonight", at) == aside.end - at && camps)
            aside = (Aside){at, aside.end, CUE_NONE, .index = aside.index};
        aims = aims || (tolerant != NULL &&
                        words_match_verb(parser->words, "verb.attack", at, end, FORM_PLAIN) > 0);
        camps = camps || words_match_verb(parser->words, "word.camps", at, end, FORM_PLAIN) > 0;
        if (aside.end > at) {
            const Token *next =
                aside.end + (opens && aside.end < end && token_is(aside.end, "then") &&
                             !(aside.end->marks & MARKS_END));
            gboolean paused = (at->marks & MARKS_PAUSE & ~MARK_CLOSE) && aside.cue != CUE_UNTIL &&
                              aside.cue != CUE_UNLESS;
            aside.leads = (aside.cue != CUE_NONE || aside.index == 0) && (opens || paused) &&
                          next < end &&
                          !(next->marks & (MARKS_END | (at->marks & MARK_OPEN ? MARK_CLOSE : 0))) &&
                          phrase(&scan, "join", next) == 0;
            g_array_append_val(asides->list, aside);
            marks |= aside.leads ? at->marks | (aside.index > 0 ? MARK_COMMA : 0) : 0;
            at = aside.leads ? next : aside.end;
            opens = aside.leads;
            continue;
        }
        NameMatch name =
            scan.context.force == NULL ? parser_match_unit(parser, at, end) : (NameMatch){0};
        scan.context.force = name.length > 0 ? name.found->pdata[0] : scan.context.force;
        opens = phrase(&scan, "join", at) > 0 || (opens && phrase(&scan, "word.only", at) > 0);
        after_verb = (after_verb && token_is(at, "there") && !token_is(at + 1, "at")) ||
                     token_is(at, "enemy") || (aims && phrase(&scan, "word.target", at) > 0) ||
                     (clause_match_verb(parser, at, end) > 0 &&
                      words_match_verb(parser->words, "word.motion", at, end, FORM_PLAIN) == 0);
        gboolean only =
            phrase(&scan, "word.only", at) > 0 && condition_cue(at + 1, end) != CUE_NONE;
        marks |= only ? at->marks : 0;
        at += only;
        for (guint i = 0; i < MAX(own, 1) && !only; i++, marks = 0) {
            *asides->end = *at++;
            (asides->end++)->marks |= marks;
        }
    }
    *asides->end = *end;
    return asides;
}

void
asides_free(Asides *asides)
{
    if (asides == NULL)
        return;
    g_array_unref(asides->list);
    g_free(asides->first);
    g_free(asides);
}
