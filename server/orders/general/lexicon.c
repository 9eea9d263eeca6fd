#include "orders/general/lexicon.h"

#include "common/each.h"
#include "common/text.h"
#include "engine/model/task_verbs.h"

static void
wording_free(gpointer data)
{
    Wording *wording = data;
    g_free(wording->own);
    g_free(wording->all);
    for (int i = 0; i < VERB_MAX_PARAMS; i++)
        g_free(wording->cues[i]);
    g_free(wording);
}

/* Adds "|"-separated phrases to a class, with their kin from a section unless that is NULL. */
static void
add_phrases(Words *words, const char *class, const char *phrases, const char *section)
{
    g_auto(GStrv) list = g_strsplit(phrases != NULL ? phrases : "", "|", -1);
    words_add(words, class, "");
    for (char **phrase = list; *phrase != NULL; phrase++) {
        words_add(words, class, *phrase);
        g_autofree char *kin =
            section != NULL ? g_strdelimit(g_strconcat("@", section, ".", *phrase, NULL), " ", '_')
                            : NULL;
        if (kin != NULL && words_has(words, kin + 1))
            words_add(words, class, kin);
    }
}

static void
add_verb(Lexicon *lexicon, const Verb *verb)
{
    guint index = lexicon->wordings->len;
    Wording *wording = g_new0(Wording, 1);
    *wording =
        (Wording){verb, g_strdup_printf("own %u", index), g_strdup_printf("all %u", index), {NULL}};
    g_ptr_array_add(lexicon->wordings, wording);
    add_phrases(lexicon->words, wording->own, verb->words, NULL);
    add_phrases(lexicon->words, wording->all, verb->words, "verb");
    add_phrases(lexicon->words, LEXICON_VERBS, verb->words, NULL);
    for (int i = 0; verb->params[i].name != NULL; i++) {
        wording->cues[i] = g_strdup_printf("cue %u %d", index, i);
        ParamType type = verb->params[i].type;
        gboolean worded = type == PARAM_PLACE || type == PARAM_PLACES || type == PARAM_FLAG ||
                          type == PARAM_CHOICE || type == PARAM_ODDS || type == PARAM_NUMBER;
        add_phrases(lexicon->words, wording->cues[i], verb->params[i].cues, worded ? "cue" : NULL);
    }
}

Lexicon *
lexicon_new(const Ruleset *rules, const Words *words, json_t *synonyms)
{
    Lexicon *lexicon = g_new(Lexicon, 1);
    *lexicon = (Lexicon){
        words_new(words), g_ptr_array_new_with_free_func(wording_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    words_add(lexicon->words, LEXICON_VERBS, "@verb");
    const char *known = NULL;
    json_t *phrases = NULL;
    json_object_foreach (synonyms, known, phrases) {
        g_autofree char *class = g_strdelimit(g_strconcat("verb.", known, NULL), " ", '_');
        for (size_t i = 0; i < json_array_size(phrases); i++) {
            g_autofree char *phrase = text_fold(json_string_value(json_array_get(phrases, i)));
            words_add(lexicon->words, class, phrase);
        }
    }
    for (int i = 0; i < rules->verb_count; i++)
        add_verb(lexicon, &rules->verbs[i]);
    for (int i = 0; i < TASKS; i++)
        add_verb(lexicon, &task_verbs[i]);
    return lexicon;
}

void
lexicon_free(Lexicon *lexicon)
{
    words_free(lexicon->words);
    g_ptr_array_unref(lexicon->wordings);
    g_hash_table_unref(lexicon->found);
    g_free(lexicon);
}

const GPtrArray *
lexicon_match(Lexicon *lexicon, const Token *at, const Token *end, Form form)
{
    guint length = words_match_verb(lexicon->words, LEXICON_VERBS, at, end, form);
    if (length == 0)
        return NULL;
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_append_c(key, (char)('0' + form));
    for (guint i = 0; i < length; i++)
        g_string_append(g_string_append_c(key, ' '), at[i].word);
    GPtrArray *found = g_hash_table_lookup(lexicon->found, key->str);
    if (found != NULL)
        return found;
    found = g_ptr_array_new();
    EACH (Wording, wording, lexicon->wordings) {
        if (words_match_verb(lexicon->words, wording->all, at, at + length, form) > 0)
            g_ptr_array_add(found, wording);
    }
    g_hash_table_insert(lexicon->found, g_strdup(key->str), found);
    return found;
}

const Verb *
lexicon_find(const Lexicon *lexicon, const char *phrase)
{
    EACH (const Wording, wording, lexicon->wordings) {
        if (verb_has_word(wording->verb, phrase))
            return wording->verb;
    }
    return NULL;
}
