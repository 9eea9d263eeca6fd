/* answers.h - finds in a general's text his answers to questions: "yes", "2", "yes to 1, no to 3".
 *
 * An answer opens a line. The words are in words/answers.ini. */
#pragma once
#include "orders/general/parse.h"

/* As parse_orders(), but with a DIRECTIVE_YES or DIRECTIVE_NO for each answer. One that other words
 * may limit is refused. */
GPtrArray *answers_parse(const View *view, const Writer *writer, const char *text);

/* FALSE for one such as "OK", which is an answer only if a question waits for it. */
gboolean answer_is_plain(const Line *line);
