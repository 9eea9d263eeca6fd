/* lexicon.h - the verbs that can be ordered in one game, and all the words for each.
 *
 * They are the ruleset's verbs and the tasks. A verb answers to its own words and, for each of
 * those, to the class of that name in the section [verb] of words/verbs.ini; so one list of words
 * for "march" serves every game. Cues have the section [cue] in the same way. */
#pragma once
#include "engine/model/ruleset.h"
#include "orders/text/words.h"

typedef struct {
    const Verb *verb;
    char *own; /* these are names of classes */
    char *all;
    char *cues[VERB_MAX_PARAMS];
} Wording;

typedef struct {
    Words *words;        /* with the classes above, and LEXICON_VERBS */
    GPtrArray *wordings; /* of Wording; the ruleset's come first */
    GHashTable *found;   /* what lexicon_match() has given */
} Lexicon;

#define LEXICON_VERBS "verbs" /* the class of every word for any verb */

/* `synonyms` are a scenario's, as ScenarioData.words; they may be NULL. */
Lexicon *lexicon_new(const Ruleset *rules, const Words *words, json_t *synonyms);
void lexicon_free(Lexicon *lexicon);

/* The wordings (borrowed) that have a phrase at `at` in that form; NULL if there are none. */
const GPtrArray *lexicon_match(Lexicon *lexicon, const Token *at, const Token *end, Form form);

/* The first verb that has the phrase among its own words, or NULL. */
const Verb *lexicon_find(const Lexicon *lexicon, const char *phrase);
