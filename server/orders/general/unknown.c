#include "orders/general/unknown.h"

#include "common/text.h"
#include "orders/general/prose.h"
#include "orders/general/subjects.h"

const Verb *
unknown_nearest_verb(const Parser *parser, const char *word, char **phrase)
{
    EACH (const Wording, wording, strlen(word) > 3 ? parser->lexicon->wordings : NULL) {
        g_auto(GStrv) words = g_strsplit(wording->verb->words, "|", -1);
        const char *near = text_nearest(word, (const char *const *)words);
        if (near == NULL || *near != *word || g_str_has_prefix(word, near) ||
            (strlen(word) <= 6 && text_distance(word, near) != 1))
            continue;
        if (phrase != NULL)
            *phrase = g_strdup(near);
        return wording->verb;
    }
    return NULL;
}

static gboolean
is_instruction(Parser *parser, const Token *at, const Token *end, const Clause *failure)
{
    if (at == end || words_match(parser->words, "word.remarking", at, end) > 0 ||
        at->numeral != NUMERAL_NONE ||
        words_find(parser->words, "word.tentative", at, end) != NULL ||
        words_match(parser->words, "word.telling", at, end) > 0 ||
        words_find(parser->words, "word.perfect", at, end) != NULL)
        return FALSE;
    /* "Napoleon, Emperor of the French" is a signature. */
    if (g_ascii_isupper(at->start[0]) && g_ascii_islower(at->start[1]) &&
        !(at->marks & (MARK_COLON | MARK_DASH)))
        return FALSE;
    if (clause_match_verb(parser, at, end) > 0)
        return failure != NULL && (failure->stray_start != NULL || failure->unread > 1 ||
                                   (!failure->own && failure->unread == 0));
    gboolean past = (g_str_has_suffix(at->word, "ed") && !g_str_has_suffix(at->word, "eed")) ||
                    words_match(parser->words, "past", at, end) >
                        words_match(parser->words, "participle", at, end);
    gboolean placed =
        parser_match_cue(parser, at, end) > 0 || places_match(parser->places, at, end) > 0;
    return !past && (placed ? failure != NULL && failure->stray_start > at->start
                            : unknown_nearest_verb(parser, at->word, NULL) == NULL);
}

/* Orders that were read, and after "and" something more to do that cannot limit them:
 * "march to Thuin and burn the mill". Only that is left to the umpire. */
static Sentence *
read_addition(Parser *parser, const Verb *verb, const Token *at, const Token *end,
              const Sentence *failed)
{
    const Token *rest = at;
    while (rest < end && rest->start != failed->rest)
        rest++;
    gboolean joined = rest > at && token_is(rest - 1, "and");
    if (failed->parts->len == 0 || rest == end || (rest->marks & MARKS_END) ||
        !g_ascii_islower(*rest->start) || !joined ||
        words_find(parser->words, "word.limits", rest, end) != NULL ||
        words_match(parser->words, "word.remarking", rest, end) +
                subjects_match(parser, rest, end) >
            0)
        return NULL;
    g_autoptr(Sentence) sentence = sentence_read(parser, at, rest - joined, NULL);
    if (!sentence->sound)
        return NULL;
    Clause *clause = clause_new(verb);
    g_ptr_array_extend(clause->subjects, sentence_last(sentence)->subjects, NULL, NULL);
    g_autofree char *text = span_text(rest, end);
    json_object_set_new(clause->args, verb->params[0].name, json_string(text));
    return sentence_add(g_steal_pointer(&sentence), clause, rest, end);
}

Sentence *
unknown_read(Parser *parser, const Token *at, const Token *end, const Sentence *failed)
{
    const Verb *verb = ruleset_role(parser->rules, VERB_CATCH_ALL);
    const Token *name = span_skip(at, end, POLITE_WORDS "|the");
    Sentence *added = verb != NULL ? read_addition(parser, verb, at, end, failed) : NULL;
    if (added != NULL)
        return added;
    if (verb == NULL || name == end || subjects_match(parser, name, end) == 0)
        return NULL;
    g_autoptr(Clause) clause = clause_new(verb);
    g_autoptr(GError) error = NULL;
    const Token *words =
        subjects_read(parser, (Stretch){name, name + 1, end, NULL}, clause->subjects, &error);
    words = words_skip(parser->words, "word.bidding", words, end);
    /* In "to burn the bridge", but not in "to Wavree", the "to" is no cue. */
    if (end - words > 2 && token_is(words, "to") && g_ascii_islower(*words[1].start) &&
        !token_is(words + 1, "the|a|an"))
        words++;
    /* Another force's order is not to be lost in this one's text. */
    EACH (const Part, part, failed->parts) {
        if (part_index > 0 && !part->clause->inherited)
            return NULL;
    }
    if (error != NULL || !is_instruction(parser, words, end, failed->failure))
        return NULL;
    g_autofree char *text = span_text(words, end);
    json_object_set_new(clause->args, verb->params[0].name, json_string(text));
    return sentence_add(NULL, g_steal_pointer(&clause), at, end);
}

char *
unknown_explain(Parser *parser, const Token *at, const Token *end)
{
    for (; at < end; at++) {
        guint length =
            words_match_verb(parser->words, "word.lacking", at, end, FORM_PLAIN | FORM_ING);
        if (length <= parser_match_verb(parser, at, end))
            continue;
        g_autofree char *typed = span_text(at, span_until(at, end, MARKS_PAUSE));
        return g_strdup_printf("This game has no order for \"%s\", so no part of this was taken as "
                               "one. The umpire will decide what comes of it.",
                               typed);
    }
    return NULL;
}
