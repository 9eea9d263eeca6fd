/* doubt.h - how a negation, question or condition reaches the statements around it. */
#pragma once
#include "orders/statement.h"

/* Makes prose of each statement (of Statement) that such a one governs: the list under a heading,
 * the rest of a sentence, or the order that an afterthought takes back. Messages still go. */
void doubt_spread(Parser *parser, GPtrArray *statements);
