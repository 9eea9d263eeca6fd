/* comment.h - telling the colour in a sentence from its orders.
 *
 * People write any amount of colour round a small skeleton. So a sentence that cannot be read word
 * for word is read again, and then only its anchors need a role: forces, places, numbers, verbs of
 * ordering, and the words that may restrict, delay or negate. The classes are in
 * words/colour.ini. */
#pragma once
#include "orders/general/parser.h"

/* TRUE if an order starts at `at`: a verb, perhaps after a force's name. */
gboolean comment_opens_order(Parser *parser, const Token *at, const Token *end);

/* TRUE if a name or a number starts at `at`. */
gboolean comment_is_name(Parser *parser, const Token *at, const Token *end);

/* The end of a reason, report or description that starts at `at`; or `at`. `opens`: so does the
 * sentence. */
const Token *comment_end(Parser *parser, const Token *at, const Token *end, gboolean opens);
