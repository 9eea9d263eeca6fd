/* colour.h - an order that is understood only once the talk in it, or before it, is allowed for. */
#pragma once
#include "orders/general/layout/statement.h"

/* Reads the "it" or "there" of an order as the one place that the remark before it has named:
 * "Rennes is the key. 6th Armored will take it." */
void colour_lend_place(Parser *parser, Statement *statement, const Statement *remark);

/* TRUE if the words are only talk, and so no part of a plan. */
gboolean colour_is_talk(Parser *parser, const Statement *statement);
