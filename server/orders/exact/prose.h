/* prose.h - the English that is not an order: courtesies, negations, questions and conditions. */
#pragma once
#include "orders/general/parser.h"

/* The message of a line that is only noted. */
#define PROSE_NOTED "This is no order, and changes none."

/* Why a span that did not read as an order must not be taken for a faulty one; PROSE_NONE if
 * there is no such reason. The words of the ruleset's own phrases do not count. */
ProseReason prose_reason(Parser *parser, const Token *at, const Token *end);

/* TRUE if it ends in a question mark, or opens as a question does. */
gboolean prose_asks(const Token *at, const Token *end);

/* TRUE for a greeting or sign-off. After one, a short line is taken for a signature. */
gboolean prose_is_courtesy(Parser *parser, const Token *at, const Token *end,
                           gboolean after_courtesy);

/* The token after an opening such as "Hi John,", or `at`. */
const Token *prose_skip_greeting(Parser *parser, const Token *at, const Token *end);

/* TRUE if a heading makes what follows tentative: "Ideas for later:". */
gboolean prose_hedges(const Token *at, const Token *end);

/* TRUE for a remark that only leads up to the orders: "Bob,", "Sorry that these are late". */
gboolean prose_is_preamble(Parser *parser, const Token *at, const Token *end);

/* TRUE if a line cannot end on this span's last word; and if one cannot start on its first. */
gboolean prose_ends_open(const Token *at, const Token *end);
gboolean prose_starts_open(const Token *at, const Token *end);
