/* headings.h - the lines that shape a mail: headings that say when or whether the orders under them
 * are meant, the parts of a five-paragraph order, and a letter's date and address. The words are in
 * words/chat.ini. */
#pragma once
#include "orders/general/layout/statement.h"

/* What the span would be as a heading; HEADING_NONE if it is none that is known. */
Heading heading_read(Parser *parser, const Token *at, const Token *end);

/* Where a heading that opens a line ends, as in "Phase 2: ..."; `at` if none opens it. */
const Token *heading_skip(Parser *parser, const Token *at, const Token *end);

/* TRUE for a line above the orders that only says where and when they were written, or by whom.
 * `in_letter`: it stands under another such line. */
gboolean heading_is_dateline(Parser *parser, const Token *at, const Token *end, gboolean in_letter);

/* A new list of the forces (of Entity) to which the line addresses a letter: "To Lord Hill, II
 * Corps", "My dear Ney,". NULL if it is no such line. A bare name is one only if it stands `apart`.
 */
GPtrArray *heading_read_address(Parser *parser, const Tokens *line, gboolean apart);

/* Takes what an order's background says for a note, and spares a signature that names a force. */
void headings_mark_background(GPtrArray *statements);

/* TRUE for a line that only names what follows: "Movement table, 15 June". */
gboolean heading_is_title(Parser *parser, const Token *at, const Token *end);
