#include "orders/general/layout/statement.h"

#include <string.h>

#include "orders/general/arguments.h"
#include "orders/general/directives.h"
#include "orders/general/prose.h"
#include "orders/general/rewording.h"
#include "orders/general/sentence_orders.h"
#include "orders/general/unknown.h"
#include "orders/text/vocabulary.h"

enum {
    MAX_WORDS = 200,      /* in a sentence that is tried as orders */
    EFFORT_PER_ORDER = 4, /* since "all units" makes many from few words */
    FEW_WORDS = 4,        /* more strays than this make prose, not a faulty order */
};

static void
set_prose(Statement *statement, ProseReason reason)
{
    static const char *const messages[] = {
        [PROSE_NEGATION] = "This says what not to do, so no part of it was taken as an order. To "
                           "take back an order, write \"cancel\" and the unit's name.",
        [PROSE_QUESTION] = "This is a question, so no part of it was taken as an order. To try an "
                           "order without giving it, write \"check\" before it.",
        [PROSE_CONDITION] = "This depends on a condition, so no part of it was taken as an order. "
                            "To give an order outright, write it in a paragraph of its own.",
        [PROSE_NOT_AN_ORDER] = "This does not read as an order. If you meant it as one, write just "
                               "the unit, what it is to do and where; \"help\" gives examples.",
    };
    statement->sense = SENSE_PROSE;
    statement->reason = reason;
    parsed_add(statement->lines, LINE_PROSE, statement->text, messages[reason])->reason = reason;
}

static void
set_orders(Parser *parser, Statement *statement, const Sentence *sentence)
{
    const Clause *first = sentence_first(sentence);
    const Clause *last = sentence_last(sentence);
    statement->sense = SENSE_ORDERS;
    statement->subjects = g_ptr_array_ref(last->subjects);
    statement->borrows = first->inherited && sentence->lent->len == 0;
    statement->has_text = last->has_text;
    sentence_add_lines(parser, sentence, statement->text, statement->lines);
    parser->effort += (guint64)statement->lines->len * EFFORT_PER_ORDER;
}

/* "VII Corps:", "Orders for VII Corps", "4th Armored Division (at Coutances 0505):". */
static gboolean
read_subject(Parser *parser, Statement *statement, const Token *at, const Token *end)
{
    at = span_skip(at, end, "orders|for|to|the");
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    if (subjects_match(parser, at, end) == 0 || (end->marks & MARK_QUESTION))
        return FALSE;
    const Token *after = subjects_read(parser, (Stretch){at, end, end, NULL}, subjects, &error);
    if (error != NULL ||
        span_skip(after, end, "orders|will|is to|are to|no change|no orders") != end)
        return FALSE;
    statement->sense = SENSE_SUBJECT;
    statement->subjects = g_steal_pointer(&subjects);
    if (!(end->marks & MARK_COLON) && span_find(after, end, "no") == NULL)
        parsed_add_refusal(
            statement->lines, statement->text,
            "This names a unit but gives it no order. Add what it is to do; \"help\" "
            "gives examples.");
    return TRUE;
}

/* Refuses a unit's name with no known verb after it. FALSE if it is more like a remark. */
static gboolean
refuse_verb(Parser *parser, Statement *statement, const Token *at, const Token *end)
{
    if (!subjects_open(parser, at, end))
        return FALSE;
    gboolean numbered = end - at > 1 && at->numeral != NUMERAL_NONE && token_is_military(at + 1);
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    const Token *word =
        subjects_read(parser, (Stretch){at, at + 1 + numbered, end, NULL}, subjects, &error);
    if (parser_match_cue(parser, word, end) > 0 &&
        unknown_nearest_verb(parser, word[1].word, NULL) == NULL)
        return FALSE;
    word = span_skip(word, end, "will|shall|should|must|is to|to");
    if (error != NULL && word == end) {
        parsed_add(statement->lines, LINE_REFUSED, statement->text, error->message);
        return TRUE;
    }
    const Verb *verb = unknown_nearest_verb(parser, word->word, NULL);
    if (word == end || parser_match_verb(parser, word, end) > 0 ||
        (verb == NULL && (end - word > FEW_WORDS || !parser_finds_name(parser, word, end))))
        return FALSE;
    g_autofree char *typed = span_text(word, word + 1);
    g_autofree char *pattern = verb != NULL ? verb_pattern(verb) : NULL;
    if (verb != NULL)
        parsed_add_refusal(statement->lines, statement->text,
                           "I do not know the order \"%s\". Did you mean \"%s\"?", typed, pattern);
    else if (word + places_match(parser->places, word, end) == end)
        parsed_add_refusal(statement->lines, statement->text,
                           "This names a place, but not what to do there. To go there, write "
                           "\"to\" before it; \"help\" lists every order.");
    else
        parsed_add_refusal(statement->lines, statement->text,
                           "I find no order that I know in this. Say what the unit is to do; "
                           "\"help\" lists every order.");
    return TRUE;
}

/* Tells a faulty order from a remark that happens to hold a verb. */
static gboolean
is_faulty_order(Parser *parser, const Sentence *sentence, const Token *at, const Token *end)
{
    const Clause *failure = sentence->failure;
    if (failure == NULL || (failure->strays > FEW_WORDS && sentence->parts->len == 0))
        return FALSE;
    if (sentence->parts->len > 0 || failure->subjects->len > 0)
        return TRUE;
    gboolean numbered = g_ascii_isdigit(*at->word) || (at + 1 < end && token_is_military(at + 1));
    gboolean opens = failure->phrase > 0 && parser_match_verb(parser, at, end) > 0;
    return numbered || (opens && failure->strays == 0) ||
           ((opens || failure->unread <= FEW_WORDS / 2) && parser_finds_name(parser, at, end));
}

static void
read_failure(Parser *parser, Statement *statement, const Sentence *sentence, const Token *at,
             const Token *end)
{
    ProseReason reason = prose_reason(parser, at, end);
    const Clause *failure = sentence->failure;
    statement->sense = SENSE_REFUSED;
    g_autoptr(Sentence) unknown =
        reason == PROSE_NONE ? unknown_read(parser, at, end, sentence) : NULL;
    g_autofree char *lacking = subjects_open(parser, at, end) || parser_finds_name(parser, at, end)
                                   ? unknown_explain(parser, at, end)
                                   : NULL;
    if (reason == PROSE_CONDITION && sentence->asides != NULL && failure != NULL &&
        failure->fault != NULL &&
        (failure->subjects->len > 0 ? failure->strays <= FEW_WORDS / 2
                                    : failure->strays == 0 && failure->unread > 0))
        reason = PROSE_NONE;
    if (reason != PROSE_NONE) {
        set_prose(statement, reason);
    } else if (unknown != NULL) {
        set_orders(parser, statement, unknown);
        /* It would take in any next line, so it may only if it looks wrapped. */
        statement->has_text = g_utf8_strlen(statement->text, -1) < WRAPPED_WIDTH;
    } else if (lacking != NULL) {
        set_prose(statement, PROSE_NOT_AN_ORDER);
        Line *line = statement->lines->pdata[0];
        g_free(line->message);
        line->message = g_steal_pointer(&lacking);
    } else if ((failure == NULL || failure->phrase == 0) && sentence->parts->len == 0 &&
               refuse_verb(parser, statement, at, end)) {
        statement->sense = SENSE_REFUSED;
    } else if (failure != NULL && failure->fault != NULL &&
               is_faulty_order(parser, sentence, at, end)) {
        parsed_add_refusal(statement->lines, statement->text, "%s%s", failure->fault->message,
                           sentence->parts->len > 0 ? " No part of this sentence was taken." : "");
    } else {
        set_prose(statement, PROSE_NOT_AN_ORDER);
    }
    if (statement->sense == SENSE_REFUSED)
        rewording_add_readings(parser, statement->tokens, statement->given, sentence,
                               statement->lines->pdata[0]);
}

/* A directive that is refused because of an "if" or a "not" in it is prose instead. */
static gboolean
find_directive(Parser *parser, Statement *statement, const Token *at, const Token *end)
{
    if (!directive_read(parser, at, end, statement->text, statement->given, statement->lines))
        return FALSE;
    const Line *line = statement->lines->pdata[0];
    if (line->status != LINE_REFUSED || prose_reason(parser, at, end) == PROSE_NONE)
        return TRUE;
    g_ptr_array_set_size(statement->lines, 0);
    return FALSE;
}

/* "Evening" is a greeting only at the top, and where it heads nothing. */
static gboolean
is_courtesy(Parser *parser, const Statement *statement, const Token *at, const Token *end)
{
    const Token *word = span_skip(at, end, "orders|for|the");
    gboolean heads = (end->marks & MARK_COLON) || end - at > 1 || statement->position.number > 1;
    if (heads && token_is(word, "morning|evening") && span_skip(word + 1, end, "orders") == end &&
        !(end->marks & MARK_COMMA))
        return FALSE;
    return prose_is_courtesy(parser, at, end, statement->position.after_courtesy);
}

static void
read_sense(Parser *parser, Statement *statement)
{
    const Token *end = statement->tokens->end;
    const Token *at = prose_skip_greeting(parser, statement->tokens->first, end);
    if (end - at > MAX_WORDS) {
        ProseReason reason = prose_reason(parser, at, end);
        set_prose(statement, reason != PROSE_NONE ? reason : PROSE_NOT_AN_ORDER);
        return;
    }
    /* A blank line of the order form is no order, whatever words the force's name has. */
    if ((end->marks & MARK_COLON) && (end->marks & MARK_CLOSE) &&
        read_subject(parser, statement, at, end))
        return;
    g_autoptr(Sentence) sentence = sentence_read(parser, at, end, statement->given);
    gboolean quoted =
        sentence->sound && sentence->parts->len == 1 && sentence_first(sentence)->has_text;
    gboolean heading = (end->marks & MARK_COLON) != 0;
    /* "Should they attack, ..." is no question. */
    gboolean supposes = sentence->asides != NULL && condition_cue(at, end) == CUE_IF;
    gboolean requests = sentence->sound &&
                        span_find(at, end, "turn|turns|day|days|hours|time") == NULL &&
                        (words_match(parser->words, "word.request", at, end) > 0 ||
                         (words_match(parser->words, "word.request_for", at, end) > 0 &&
                          sentence_first(sentence)->subjects->len == 0));
    if (sentence->sound && (requests || !prose_asks(at + supposes, quoted ? at + 1 : end)))
        set_orders(parser, statement, sentence);
    else if (!(heading && prose_is_courtesy(parser, at, end, FALSE)) &&
             find_directive(parser, statement, at, end))
        statement->sense = SENSE_DIRECTIVE;
    else if (!(heading && subjects_match(parser, at, end) > 0) &&
             is_courtesy(parser, statement, at, end))
        statement->sense = SENSE_COURTESY;
    else if (!read_subject(parser, statement, at, end))
        read_failure(parser, statement, sentence, at, end);
}

Statement *
statement_new_settled(Sense sense, const char *text, Position position)
{
    Statement *statement = g_new0(Statement, 1);
    statement->text = g_strchomp(g_strdup(text));
    statement->position = position;
    statement->sense = sense;
    statement->lines = parsed_new();
    return statement;
}

Statement *
statement_new(Parser *parser, const char *text, const char *words, Position position,
              GPtrArray *given)
{
    Statement *statement = statement_new_settled(SENSE_PROSE, text, position);
    g_autofree char *trimmed = g_strchomp(g_strdup(words));
    statement->tokens = tokens_new(trimmed);
    statement->given = given != NULL ? g_ptr_array_ref(given) : NULL;
    read_sense(parser, statement);
    return statement;
}

Statement *
statement_reworded(Statement *statement)
{
    EACH (Line, line, statement->lines) {
        g_free(line->text);
        line->text = g_strdup(statement->text);
    }
    return statement;
}

static guint
count_lines(const Statement *statement, LineStatus status)
{
    guint count = 0;
    EACH (const Line, line, statement->sense == SENSE_ORDERS ? statement->lines : NULL)
        count += line->status == status;
    return count;
}

gboolean
statement_reread(Parser *parser, Statement *statement, const char *text, const char *words,
                 gboolean for_umpire)
{
    if (strlen(words) > 2 * PARSE_MAX_LINE_LENGTH)
        return FALSE;
    g_autoptr(Statement) read =
        statement_new(parser, text, words, statement->position, statement->given);
    if (read->sense != SENSE_ORDERS || (statement_is_for_umpire(read) && !for_umpire))
        return FALSE;
    /* Part of it must not run because the rest has been taken for another force's order. */
    if (count_lines(read, LINE_ACCEPTED) > 0 &&
        count_lines(read, LINE_REFUSED) > count_lines(statement, LINE_REFUSED))
        return FALSE;
    Statement old = *statement;
    *statement = *statement_reworded(read);
    statement->doubt = old.doubt;
    statement->whole = old.whole;
    *read = old;
    return TRUE;
}

void
statement_free(Statement *statement)
{
    if (statement == NULL)
        return;
    g_clear_pointer(&statement->given, g_ptr_array_unref);
    g_clear_pointer(&statement->subjects, g_ptr_array_unref);
    g_ptr_array_unref(statement->lines);
    tokens_free(statement->tokens);
    g_free(statement->heading.words);
    g_free(statement->text);
    g_free(statement);
}

unsigned
statement_ending(const Statement *statement)
{
    return statement->tokens != NULL ? statement->tokens->end->marks : MARK_STOP;
}

gboolean
statement_directs(const Statement *statement, DirectiveKind first, DirectiveKind last)
{
    const Line *line = each_item(statement->lines, 0);
    return line != NULL && line->status == LINE_DIRECTIVE && line->directive.kind >= first &&
           line->directive.kind <= last;
}

gboolean
statement_is_for_umpire(const Statement *statement)
{
    const Line *line = each_item(statement->lines, 0);
    return line != NULL && line->order != NULL && line->order->verb->role == VERB_CATCH_ALL;
}

gboolean
statement_is_form(Parser *parser, const Statement *statement)
{
    const Token *at = statement->tokens->first;
    const Token *colon = span_until(at, statement->tokens->end, MARK_COLON);
    if (!statement->position.first || !(colon->marks & MARK_COLON) ||
        !subjects_open(parser, at, colon))
        return FALSE;
    const Token *after = at + MAX(subjects_match(parser, at, colon), 1);
    while (after < colon && token_is_military(after))
        after++;
    return after == colon || ((after->marks & MARK_OPEN) && (colon->marks & MARK_CLOSE));
}
