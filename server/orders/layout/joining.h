/* joining.h - the statements about one force as one plan, with the headings that govern them.
 *
 * Words that name no force are read again together with the order before them, and words under a
 * heading together with that. An order that names its force again is added to the force's plan if
 * it comes after "then", waits for something or is only a contingency; otherwise it replaces it. */
#pragma once
#include "orders/layout/statement.h"

/* Whatever cannot be joined is left as it is, for hedging_stop_orders() to weigh. */
void joining_make_plans(Parser *parser, GPtrArray *statements);
