#include "orders/layout/colour.h"

#include "orders/layout/remark.h"

enum {
    MAX_PAUSES = 4, /* that are tried in one sentence */
};

gboolean
colour_is_talk(Parser *parser, const Statement *statement)
{
    const Token *at = statement->tokens->first;
    const Token *end = statement->tokens->end;
    Remark remark = remark_read(parser, statement, NULL, TRUE);
    remark_clear(&remark);
    return remark.kind == REMARK_HARMLESS ||
           words_match(parser->words, "opening.writer", at, end) > 0 ||
           words_match(parser->words, "opening.wish", at, end) > 0;
}

/* TRUE if the span gives a reason or a report, and is no order. */
static gboolean
only_informs(Parser *parser, const Token *at, const Token *end)
{
    g_autofree char *text = span_text(at, end);
    g_autoptr(Statement) part = statement_new_settled(SENSE_PROSE, text, (Position){0});
    part->tokens = tokens_new(text);
    Remark remark = remark_read(parser, part, NULL, TRUE);
    remark_clear(&remark);
    return remark.kind == REMARK_HARMLESS && remark.informs && end - at > 1 &&
           words_find(parser->words, "chat.recalling", at, end) == NULL;
}

static gboolean
read_without(Parser *parser, Statement *statement, const Token *pause, gboolean opening)
{
    const Token *first = statement->tokens->first;
    const Token *end = statement->tokens->end;
    if (!only_informs(parser, opening ? first : pause, opening ? pause : end))
        return FALSE;
    g_autofree char *left = opening ? span_text(first, pause) : span_text(pause, end);
    g_autofree char *words =
        opening ? g_strdup(words_skip(parser->words, "chat.interjection", pause, end)->start)
                : span_text(first, pause);
    if (!statement_reread(parser, statement, statement->text, words, FALSE))
        return FALSE;
    EACH (Line, line, statement->lines) {
        g_autofree char *note = line->message;
        line->message = g_strdup_printf("%s%sI noted \"%s\", which does not change the order.",
                                        note != NULL ? note : "", note != NULL ? " " : "", left);
    }
    return TRUE;
}

void
colour_set_aside(Parser *parser, Statement *statement)
{
    const Token *end = statement->tokens->end;
    if ((statement->sense == SENSE_ORDERS && !statement_is_for_umpire(statement)) ||
        (end->marks & (MARK_QUESTION | MARK_COLON)))
        return;
    int tried = 0;
    for (const Token *at = statement->tokens->first + 1; at < end && tried < MAX_PAUSES; at++) {
        if (!(at->marks & (MARK_COMMA | MARK_DASH | MARK_OPEN)) &&
            words_match(parser->words, "chat.reasoning", at, end) == 0)
            continue;
        tried++;
        if (read_without(parser, statement, at, FALSE) || read_without(parser, statement, at, TRUE))
            return;
    }
}

/* The one place that the words name, as it was typed; or NULL. */
static char *
only_place(Parser *parser, const Tokens *words)
{
    g_autofree char *name = NULL;
    for (const Token *at = words->first; at < words->end; at++) {
        guint length = places_match(parser->places, at, words->end);
        if (length > 0 && name != NULL)
            return NULL;
        name = length > 0 ? span_text(at, at + length) : name;
        at += MAX(length, 1) - 1;
    }
    return g_steal_pointer(&name);
}

void
colour_lend_place(Parser *parser, Statement *statement, const Statement *remark)
{
    const Tokens *words = statement->tokens;
    gboolean sound = statement->sense == SENSE_ORDERS && !statement_is_for_umpire(statement);
    const char *class = sound ? "chat.thither" : "chat.that_place";
    const Token *word = words_find(parser->words, class, words->first + 1, words->end);
    g_autofree char *name = word != NULL ? only_place(parser, remark->tokens) : NULL;
    if (name == NULL || token_is(word + 1, "is|are|has|was"))
        return;
    for (const Token *at = words->first; at < word; at++) {
        if (places_match(parser->places, at, word) > 0)
            return;
    }
    static const char *const cues[] = {"", "at ", "to "};
    const Token *rest = word + words_match(parser->words, class, word, words->end);
    for (gsize i = 0; i < G_N_ELEMENTS(cues); i++) {
        g_autofree char *reading = g_strdup_printf("%.*s%s%s%s", (int)(word->start - words->text),
                                                   words->text, cues[i], name, rest[-1].end);
        if (statement_reread(parser, statement, statement->text, reading, FALSE))
            return;
    }
}
