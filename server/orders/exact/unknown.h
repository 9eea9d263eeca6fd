/* unknown.h - an instruction that the rules do not know, for rules that have a VERB_CATCH_ALL. */
#pragma once
#include "orders/exact/sentence.h"

/* The span as one such order, if it is units' names and then what they are to do. NULL if it is
 * more like a remark, or like a known order gone wrong. The caller has ruled out negations,
 * questions and conditions. */
Sentence *unknown_read(Parser *parser, const Token *at, const Token *end);

/* The verb whose one-word phrase is probably meant by the word, or NULL. Sets *phrase to a copy of
 * that, unless it is NULL. */
const Verb *unknown_nearest_verb(const Parser *parser, const char *word, char **phrase);
