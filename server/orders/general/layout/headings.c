#include "orders/general/layout/headings.h"

#include "orders/general/clause.h"
#include "orders/general/comment.h"

#include "orders/general/condition_words.h"
#include "orders/general/layout/message.h"
#include "orders/general/prose.h"
#include "orders/general/subjects.h"
#include "orders/general/time_words.h"
#include "orders/text/vocabulary.h"

enum {
    MAX_TITLE = 8,  /* words */
    MAX_WORDS = 14, /* in a heading that shares its line, or in a date line */
};

static gboolean
is_all(const Parser *parser, const char *class, const Token *at, const Token *end)
{
    return at < end && at + words_match(parser->words, class, at, end) == end;
}

/* A day or an hour, with or without its preposition. Today has no words. */
static Heading
read_time(Parser *parser, const Token *at, const Token *end)
{
    static const char *const prepositions[] = {"", "on ", "at ", "in the "};
    g_autofree char *typed = span_text(at, end);
    gboolean dated = words_find(parser->words, "calendar", at, end) != NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(prepositions); i++) {
        g_autofree char *words = g_strconcat(prepositions[i], typed, NULL);
        g_autoptr(Tokens) tokens = tokens_new(words);
        g_autoptr(GError) error = NULL;
        TimePhrase time = time_read(parser, tokens->first, tokens->end, NULL, &error);
        if (time.role != TIME_NONE && time.end == tokens->end && error == NULL)
            return (Heading){.kind = dated ? HEADING_DAY : HEADING_CONDITION,
                             .words = time.number > 0 || !dated ? g_steal_pointer(&words) : NULL};
    }
    return (Heading){0};
}

/* The number in "Phase 2", "Second stage" or "Step 1 (the approach)", with a word of that class;
 * or 0. */
static int
read_numbered(const Parser *parser, const char *class, const Token *at, const Token *end)
{
    const Token *number = at;
    if (words_take(parser->words, class, &number, end))
        at = number + 1;
    else if (at++ == end || !words_take(parser->words, class, &at, end))
        return 0;
    gboolean whole = number < end && (at == end || (at->marks & MARK_OPEN));
    return whole && number->numeral != NUMERAL_NONE ? number->number : 0;
}

/* "VII Corps, be prepared to", "VII Corps (less 3rd Armored)". */
static gboolean
qualifies_force(Parser *parser, const Token *at, const Token *end)
{
    guint name = (end->marks & MARK_COLON) ? subjects_match(parser, at, end) : 0;
    const Token *rest = words_skip(parser->words, "chat.bidding", at + name, end);
    return name > 0 && rest < end &&
           (condition_cue(rest, end) != CUE_NONE || is_all(parser, "heading.ready", rest, end) ||
            words_match(parser->words, "chat.less", rest, end) > 0);
}

Heading
heading_read(Parser *parser, const Token *at, const Token *end)
{
    static const struct {
        const char *class;
        HeadingKind kind;
    } plain[] = {{"heading.background", HEADING_BACKGROUND},
                 {"heading.mission", HEADING_MISSION},
                 {"heading.tasks", HEADING_TASKS},
                 {"heading.now", HEADING_DAY},
                 {"chat.sequel", HEADING_PHASE}};
    const Token *core = words_skip(parser->words, "chat.titling", at, end);
    if (core == end || (end->marks & MARK_QUESTION))
        return (Heading){0};
    for (gsize i = 0; i < G_N_ELEMENTS(plain); i++) {
        if (is_all(parser, plain[i].class, core, end) || is_all(parser, plain[i].class, at, end))
            return (Heading){.kind = plain[i].kind};
    }
    if (is_all(parser, "heading.ready", at, end))
        return (Heading){
            .kind = HEADING_CONDITION, .words = g_strdup("on my order"), .ready = TRUE};
    const Token *last = end - (end - core > 1 && is_all(parser, "chat.titling", end - 1, end));
    int phase = read_numbered(parser, "heading.phase", core, last);
    int day = read_numbered(parser, "heading.day", core, last);
    if (phase > 0)
        return (Heading){.kind = phase > 1 ? HEADING_PHASE : HEADING_TASKS};
    if (day > 0)
        return (Heading){
            .kind = HEADING_DAY, .words = g_strdup_printf("on day %d", day), .day = day};
    Heading heading = read_time(parser, core, last);
    gboolean conditional =
        condition_cue(at, end) != CUE_NONE || is_all(parser, "chat.otherwise", at, end);
    if (heading.kind == HEADING_NONE && ((conditional && span_until(at, end, MARK_COMMA) == end) ||
                                         qualifies_force(parser, at, end)))
        heading = (Heading){.kind = HEADING_CONDITION, .words = span_text(at, end)};
    return heading;
}

const Token *
heading_skip(Parser *parser, const Token *at, const Token *end)
{
    const Token *stop = at;
    do { /* past the colon of "16:30" */
        stop = span_until(stop, end, MARK_COLON | MARK_DASH | MARKS_END);
    } while (stop < end && stop[-1].end + 1 == stop->start && g_ascii_isdigit(*stop->start));
    if (stop == end || stop - at > MAX_WORDS || subjects_match(parser, at, stop) > 1)
        return at;
    Heading heading = heading_read(parser, at, stop);
    g_free(heading.words);
    /* "1. SITUATION. The enemy ..." has a heading, and "Tomorrow. ..." may be an afterthought. */
    gboolean titled = heading.kind >= HEADING_TASKS || (stop->marks & MARK_COLON) ||
                      (heading.kind != HEADING_CONDITION && (stop->marks & MARK_DASH));
    return heading.kind != HEADING_NONE && titled ? stop : at;
}

static gboolean
is_capital(const Token *token)
{
    return g_unichar_isupper(g_utf8_get_char(token->start));
}

gboolean
heading_is_dateline(Parser *parser, const Token *at, const Token *end, gboolean in_letter)
{
    const Token *value = at;
    if ((words_take(parser->words, "letter.label", &value, end) ||
         (in_letter && words_take(parser->words, "letter.time", &value, end))) &&
        (value->marks & MARK_COLON))
        return value < end;
    at = words_skip(parser->words, "chat.titling", at, end);
    if (end - at > MAX_WORDS || (end->marks & (MARK_COLON | MARK_QUESTION)) ||
        condition_cue(at, end) != CUE_NONE)
        return FALSE;
    const Token *serial = at;
    if (words_take(parser->words, "letter.office", &serial, end) &&
        span_skip(serial, end, "no|number|nr") + (end[-1].numeral != NUMERAL_NONE) == end)
        return TRUE;
    gboolean dated = FALSE;
    for (const Token *word = at; word < end; word++) {
        gboolean month = words_match(parser->words, "month", word, end) > 0;
        dated = dated || (month && (word[1].numeral != NUMERAL_NONE ||
                                    (word > at && word[-1].numeral != NUMERAL_NONE)));
        if (!month && word->numeral == NUMERAL_NONE &&
            words_match(parser->words, "letter.filler", word, end) == 0 &&
            (!is_capital(word) || parser_match_verb(parser, word, end) > 0 ||
             words_match(parser->words, "doubtful", word, end) > 0))
            return FALSE;
    }
    /* A date of the game that stands alone is a heading. */
    Heading heading = dated ? read_time(parser, at, end) : (Heading){0};
    g_free(heading.words);
    return dated && heading.kind == HEADING_NONE;
}

gboolean
heading_is_title(Parser *parser, const Token *at, const Token *end)
{
    const Words *words = parser->words;
    if (end - at > MAX_TITLE || (end->marks & MARKS_END) ||
        span_until(at, end, MARKS_END | MARK_COLON) < end || !is_capital(at) ||
        words_match(words, "chat.preposition", at, end) > 0 || prose_hedges(at, end) ||
        subjects_match(parser, at, end) == end - at)
        return FALSE;
    gboolean titled = FALSE;
    for (const Token *word = at; word < end;) {
        guint title = words_match(words, "heading.title", word, end);
        TimePhrase time = time_read(parser, word, end, NULL, NULL);
        if (title == 0 &&
            (clause_match_verb(parser, word, end) > 0 ||
             words_match(words, "doubtful", word, end) > 0 ||
             words_match(words, "colour.mood", word, end) > 0 ||
             (time.role != TIME_NONE && time.number > parser->view->calendar.played + 1) ||
             (token_is(word, "to") && places_match(parser->places, word + 1, end) > 0)))
            return FALSE;
        if (title == 0 &&
            (token_is_possessive(word) ||
             !(words_match_verb(words, "chat.label", word, end, FORM_PLAIN) > 0 ||
               word->numeral != NUMERAL_NONE || token_is_military(word) || token_is(word, "to") ||
               (is_capital(word) && (word > at || g_ascii_isupper(word->start[1]) ||
                                     comment_is_name(parser, word, end))))))
            return FALSE;
        titled = titled || title > 0 || words_match(words, "month", word, end) > 0 ||
                 ((end->marks & MARK_COLON) && word > at && is_capital(word) &&
                  words_match(words, "chat.label", word, end) > 0);
        word += MAX(title, 1);
    }
    return titled;
}

GPtrArray *
heading_read_address(Parser *parser, const Tokens *line, gboolean apart)
{
    const Token *at = line->first;
    const Token *end = line->end;
    if (at == end || end - at > MAX_WORDS || !is_capital(at) ||
        !(words_take(parser->words, "letter.address", &at, end) ||
          words_match(parser->words, "letter.title", at, end) > 0 ||
          (apart && (end->marks & MARK_COMMA))) ||
        message_greets(parser, line, NULL))
        return NULL;
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    while (at < end) {
        g_autoptr(GError) error = NULL;
        if (subjects_match(parser, at, end) > 0) {
            g_ptr_array_set_size(forces, 0);
            at = subjects_read(parser, (Stretch){at, end, end, NULL}, forces, &error);
        } else if (forces->len > 0 && !(at->marks & MARKS_PAUSE) &&
                   lexicon_find(parser->lexicon, at->word) != NULL) {
            return NULL; /* "Marshal Tallard commander Villars" appoints him */
        } else if (!words_take(parser->words, "letter", &at, end)) {
            if (!is_capital(at) || parser_match_verb(parser, at, end) > 0 ||
                words_match(parser->words, "doubtful", at, end) > 0 ||
                (forces->len > 0 && token_is(at - 1, "to")))
                return NULL;
            at++;
        }
        if (error != NULL)
            return NULL;
    }
    return forces->len > 0 ? g_steal_pointer(&forces) : NULL;
}

static void
make_note(Statement *statement)
{
    g_ptr_array_set_size(statement->lines, 0);
    g_clear_pointer(&statement->tokens, tokens_free);
    statement->sense = SENSE_PROSE;
    Line *line = parsed_add(statement->lines, LINE_PROSE, statement->text, PROSE_NOTED);
    line->reason = PROSE_NOT_AN_ORDER;
    line->noted = TRUE;
}

/* A general's name is also that of his force, so "Wellington" below the orders would seem to be a
 * force that was given none. */
static void
spare_signature(GPtrArray *statements, guint from)
{
    gboolean closing = FALSE;
    for (guint i = from; i < statements->len; i++) {
        Statement *statement = statements->pdata[i];
        const Token *first = statement->tokens != NULL ? statement->tokens->first : NULL;
        if (statement->sense == SENSE_SUBJECT && statement->lines->len > 0 &&
            (closing || (first->numeral == NUMERAL_NONE && !token_is_military(first + 1)))) {
            g_ptr_array_set_size(statement->lines, 0);
            statement->sense = SENSE_COURTESY;
        }
        closing = closing || statement->sense == SENSE_COURTESY;
    }
}

void
headings_mark_background(GPtrArray *statements)
{
    guint tasks = 0;  /* the last heading of tasks that has an order below it */
    guint orders = 0; /* after the last order */
    guint heading = 0;
    EACH (const Statement, statement, statements) {
        heading = statement->heading.kind == HEADING_TASKS ? statement_index : heading;
        if (statement->sense == SENSE_ORDERS) {
            orders = statement_index + 1;
            tasks = heading;
        }
    }
    const Statement *section = NULL;
    gboolean executing = FALSE;
    EACH (Statement, statement, statements) {
        /* Above the tasks, background runs to the next heading, and among them to the next item.
         * Elsewhere its end is not marked. */
        gboolean sure = statement_index < tasks;
        executing = executing || statement->heading.kind == HEADING_TASKS;
        if (statement->heading.kind >= HEADING_TASKS)
            section = statement->heading.kind != HEADING_TASKS ? statement : NULL;
        else if (executing && statement->position.bullet)
            section = NULL;
        if (section == NULL || statement == section || statement->tokens == NULL ||
            statement->sense == SENSE_DIRECTIVE)
            continue;
        gboolean beside = statement->position.number == section->position.number;
        gboolean mission = section->heading.kind == HEADING_MISSION;
        if (sure) {
            g_clear_pointer(&statement->heading.words, g_free);
            statement->heading.kind = HEADING_NONE;
            make_note(statement);
        } else if (beside && statement->sense == SENSE_ORDERS) {
            if (!mission || (section->position.bullet && heading < statement_index))
                statement->doubt = section;
        } else if (beside && !mission) {
            statement->background = TRUE;
        }
    }
    if (orders > 0)
        spare_signature(statements, orders);
}
