#include "orders/general/rewording.h"

#include "orders/general/sentence_orders.h"
#include "orders/general/subjects.h"
#include "orders/general/unknown.h"
#include "orders/names/ambiguity.h"

enum {
    MAX_CHANGES = 2, /* to one text */
    MAX_TRIALS = 12, /* of changed texts, for one line */
};

static void
add_change(GPtrArray *texts, const Tokens *tokens, const char *start, const char *end,
           const char *words)
{
    g_ptr_array_add(texts, g_strdup_printf("%.*s %s %s", (int)(start - tokens->text), tokens->text,
                                           words, end));
}

/* For a force and a place with no known verb between them. */
static void
supply_verb(Parser *parser, const Tokens *tokens, GPtrArray *texts)
{
    const Token *end = tokens->end;
    const Token *name = words_skip(parser->words, "word.article", tokens->first, end);
    const Token *after = name + subjects_match(parser, name, end);
    const Token *word = words_skip(parser->words, "word.opener", after, end);
    char *verb = NULL;
    if (after == name || word == end || (word->marks & MARK_OPEN) ||
        clause_match_verb(parser, word, end) > 0)
        return;
    const Token *place = word + (places_match(parser->places, word, end) == 0);
    place = words_skip(parser->words, "cue.to", place, end);
    if (place == word && word > after)
        return;
    if (place > word && unknown_nearest_verb(parser, word->word, &verb) != NULL) {
        add_change(texts, tokens, word->start, word->end, verb);
        g_free(verb);
    } else if (places_match(parser->places, place, end) > 0 &&
               !g_str_has_suffix(word->word, "ed") &&
               words_match(parser->words, "word.remarking", word, end) +
                       words_match(parser->words, "past", word, end) ==
                   0) {
        gboolean direct = place == word + 1;
        add_change(texts, tokens, word->start, place->start, direct ? "attack" : "march to");
        add_change(texts, tokens, word->start, place->start, direct ? "march to" : "attack");
    }
}

/* TRUE if the order without its stray words may be just what he does not want. */
static gboolean
may_forbid(const Parser *parser, const Tokens *tokens, const Clause *failure)
{
    const Token *at = tokens->first;
    while (at < tokens->end && at->start < failure->stray_start)
        at++;
    return words_match(parser->words, "word.forbids", at, tokens->end) > 0 ||
           words_find(parser->words, "colour.reported", tokens->first,
                      span_until(at, tokens->end, MARKS_PAUSE)) != NULL;
}

/* A new list of texts to try in place of the one that failed. */
static GPtrArray *
list_changes(Parser *parser, const Tokens *tokens, const Sentence *failed)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    const Clause *failure = failed->failure;
    g_auto(GStrv) choices = ambiguity_reword(failure != NULL ? failure->fault : NULL, tokens->text);
    for (char **choice = choices; *choice != NULL; choice++)
        g_ptr_array_add(texts, g_strdup(*choice));
    if (texts->len == 0 && failed->parts->len == 0)
        supply_verb(parser, tokens, texts);
    if (texts->len == 0 && failure != NULL && failure->stray_start != NULL &&
        !may_forbid(parser, tokens, failure))
        add_change(texts, tokens, failure->stray_start, failure->stray_end, "");
    return texts;
}

static void
try_changes(Parser *parser, const Tokens *tokens, const GPtrArray *subjects, const Sentence *failed,
            Line *line, int changes, int *trials)
{
    g_autoptr(GPtrArray) texts = list_changes(parser, tokens, failed);
    EACH (const char, text, texts) {
        if ((*trials)++ >= MAX_TRIALS)
            return;
        g_autoptr(Tokens) changed = tokens_new(text);
        g_autoptr(Sentence) sentence =
            sentence_read(parser, changed->first, changed->end, subjects);
        if (sentence->sound)
            sentence_add_reading(parser, sentence, line);
        else if (changes > 1)
            try_changes(parser, changed, subjects, sentence, line, changes - 1, trials);
    }
}

void
rewording_add_readings(Parser *parser, const Tokens *tokens, const GPtrArray *subjects,
                       const Sentence *failed, Line *line)
{
    try_changes(parser, tokens, subjects, failed, line, MAX_CHANGES, &(int){0});
    const Clause *failure = failed->failure;
    if (line->readings == NULL || failure == NULL || failure->stray_start == NULL ||
        g_strcmp0(line->message, failure->fault->message) != 0)
        return;
    g_free(line->message);
    line->message =
        g_strdup_printf("I did not understand \"%.*s\".",
                        (int)(failure->stray_end - failure->stray_start), failure->stray_start);
}
