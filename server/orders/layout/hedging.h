/* hedging.h - how words that were not understood stop the orders around them. */
#pragma once
#include "orders/layout/statement.h"

/* Makes a question of each order (in a list of Statement) that is in doubt, or that a remark may
 * govern: the list under a heading, the line beside it, or an order to a force that it names.
 * Messages still go. Remarks that need nobody's attention are marked as noted. */
void hedging_stop_orders(Parser *parser, GPtrArray *statements);
