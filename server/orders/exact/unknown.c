#include "orders/exact/unknown.h"

#include <string.h>

#include "common/text.h"
#include "orders/exact/prose.h"
#include "orders/general/subjects.h"

#define BIDDING POLITE_WORDS "|will|shall|should|must|is to|are to|is ordered to|are ordered to"
#define REMARKING                                                                                  \
    "is|are|was|were|has|have|had|did|does|seems|seem|looks|needs|can|could|would|s|i|we|it|they|" \
    "the|a"

const Verb *
unknown_nearest_verb(const Parser *parser, const char *word, char **phrase)
{
    for (int i = 0; i < parser->rules->verb_count && strlen(word) > 3; i++) {
        g_auto(GStrv) words = g_strsplit(parser->rules->verbs[i].words, "|", -1);
        const char *near = text_nearest(word, (const char *const *)words);
        if (near != NULL && *near == *word && !g_str_has_prefix(word, near) &&
            (strlen(word) > 6 || text_distance(word, near) == 1)) {
            if (phrase != NULL)
                *phrase = g_strdup(near);
            return &parser->rules->verbs[i];
        }
    }
    return NULL;
}

static gboolean
is_instruction(Parser *parser, const Token *at, const Token *end, const Clause *failure)
{
    if (at == end || token_is(at, REMARKING) || at->numeral != NUMERAL_NONE ||
        prose_hedges(at, end))
        return FALSE;
    /* "Napoleon, Emperor of the French" is a signature. */
    if (g_ascii_isupper(at->start[0]) && g_ascii_islower(at->start[1]) &&
        !(at->marks & (MARK_COLON | MARK_DASH)))
        return FALSE;
    gboolean past = g_str_has_suffix(at->word, "ed") && !g_str_has_suffix(at->word, "eed");
    /* "March to the sound of the guns" has a known verb, but names no place. */
    if (parser_match_verb(parser, at, end) > 0)
        return failure != NULL && failure->unread > 2 && g_ascii_islower(*end[-1].start) &&
               !parser_finds_name(parser, at, end);
    gboolean nearly_known = failure != NULL && failure->phrase > 0 && failure->strays == 1;
    return !past && !nearly_known && parser_match_cue(parser, at, end) == 0 &&
           places_match(parser->places, at, end) == 0 &&
           unknown_nearest_verb(parser, at->word, NULL) == NULL;
}

Sentence *
unknown_read(Parser *parser, const Token *at, const Token *end)
{
    const Verb *verb = ruleset_role(parser->rules, VERB_CATCH_ALL);
    const Token *name = span_skip(at, end, POLITE_WORDS "|the");
    if (verb == NULL || name == end || subjects_match(parser, name, end) == 0)
        return NULL;
    g_autoptr(Clause) clause = clause_new(verb);
    g_autoptr(GError) error = NULL;
    const Token *words =
        subjects_read(parser, (Stretch){name, name + 1, end, NULL}, clause->subjects, &error);
    words = span_skip(words, end, BIDDING);
    /* In "to burn the bridge", but not in "to Wavree", the "to" is no cue. */
    if (end - words > 2 && token_is(words, "to") && g_ascii_islower(*words[1].start) &&
        token_is(words + 2, "the|a|an|its|our|all|up|down|out|in"))
        words++;
    g_autoptr(Clause) failure = clause_read(parser, at, end, (ClauseContext){0});
    if (error != NULL || !is_instruction(parser, words, end, failure))
        return NULL;
    g_autofree char *text = span_text(words, end);
    json_object_set_new(clause->args, verb->params[0].name, json_string(text));
    Sentence *sentence = sentence_read(parser, end, end, NULL); /* an empty one */
    g_ptr_array_add(sentence->clauses, g_steal_pointer(&clause));
    sentence->sound = TRUE;
    return sentence;
}
