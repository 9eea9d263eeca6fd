/* colour.h - an order that is understood only once the talk in it, or before it, is allowed for. */
#pragma once
#include "orders/layout/statement.h"

/* Reads a sentence that is no order as it stands without the reason or report that opens or closes
 * it: "Since the bridge is down, ...". The order's note says what was left out. */
void colour_set_aside(Parser *parser, Statement *statement);

/* Reads the "it" or "there" of an order as the one place that the remark before it has named:
 * "Rennes is the key. 6th Armored will take it." */
void colour_lend_place(Parser *parser, Statement *statement, const Statement *remark);

/* TRUE if the words are only talk, and so no part of a plan. */
gboolean colour_is_talk(Parser *parser, const Statement *statement);
