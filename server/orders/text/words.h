/* words.h - the English of orders, by class. The code knows only the classes' names; their phrases
 * are in the files of words/, which are compiled into the program:
 *
 *     # a comment
 *     [arm]
 *     armor = tanks, armour, panzer(s|),
 *         (armoured|armored) (units|troops|)
 *     any = troops, @arm.armor
 *
 * This makes the classes "arm.armor" and "arm.any", and "arm", which has the phrases of both. An
 * indented line goes on from the one above, (a|b|) stands for each choice in turn, and @ takes in
 * another class. A class that is given twice has the phrases of both. words/rules/ID.ini adds to
 * the classes for one ruleset.
 *
 * "the" is optional within a phrase, and no phrase runs over a comma, colon or stop. A match takes
 * time by its own length, not by the size of the class. */
#pragma once
#include "orders/text/tokens.h"

/* Wherever one is asked for, NULL stands for the words that all games share. */
typedef struct Words Words;

/* The shared words with a ruleset's own. They last as long as the program. */
const Words *words_for_rules(const char *id);

/* `base` with more phrases, which words_add() gives as they stand after an "=". */
Words *words_new(const Words *base);
void words_add(Words *words, const char *class, const char *phrases);
void words_free(Words *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Words, words_free)

/* To match a class that does not exist is a mistake in the program. */
gboolean words_has(const Words *words, const char *class);

/* The length in tokens of the class's longest phrase that starts at `at`, or 0. */
guint words_match(const Words *words, const char *class, const Token *at, const Token *end);

/* The key of the longest phrase of a section, such as "armor" for "arm"; of two keys with the same
 * phrase, the first. NULL if none starts at `at`. `length` may be NULL. */
const char *words_which(const Words *words, const char *section, const Token *at, const Token *end,
                        guint *length);

/* The first token after any run of the class's phrases. */
const Token *words_skip(const Words *words, const char *class, const Token *at, const Token *end);

/* The first token at which one of them starts, or NULL. */
const Token *words_find(const Words *words, const char *class, const Token *at, const Token *end);

/* Moves *at past the longest phrase. FALSE if none starts there. */
gboolean words_take(const Words *words, const char *class, const Token **at, const Token *end);

/* The forms of a verb. Irregular ones are in the sections [past] and [participle]. */
typedef enum {
    FORM_PLAIN = 1 << 0,      /* take, takes */
    FORM_ING = 1 << 1,        /* taking */
    FORM_PAST = 1 << 2,       /* took, marched */
    FORM_PARTICIPLE = 1 << 3, /* taken, marched */
    FORMS_ALL = (1 << 4) - 1,
} Form;

/* As words_match(), but the phrase's verbs may be in any of those forms: "digs in", "fell back". */
guint words_match_verb(const Words *words, const char *class, const Token *at, const Token *end,
                       unsigned forms);
