/* unknown.h - an instruction that the rules do not know. */
#pragma once
#include "orders/exact/sentence.h"

/* For rules that have a VERB_CATCH_ALL, the span as one such order, if it is units' names and then
 * what they are to do. NULL if it is more like a remark, or like a known order with a slip in it.
 * `failed` is the span as it was read. The caller has ruled out negations and questions. */
Sentence *unknown_read(Parser *parser, const Token *at, const Token *end, const Sentence *failed);

/* The verb whose one-word phrase is probably meant by the word, or NULL. Sets *phrase to a copy of
 * that, unless it is NULL. */
const Verb *unknown_nearest_verb(const Parser *parser, const char *word, char **phrase);

/* If the span asks for something that this game has no order for, such as blowing a bridge, says
 * so. Otherwise NULL. */
char *unknown_explain(Parser *parser, const Token *at, const Token *end);
