#include "orders/general/layout/colour.h"

#include "orders/general/layout/remark.h"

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
