/* layout.h - a text cut into statements: its paragraphs, lists, headings, comments, messages and
 * wrapped lines, and its forms, tables and letters. */
#pragma once
#include "orders/layout/statement.h"

/* The statements (of Statement) of NULL-terminated lines of valid UTF-8; the list frees them.
 * The lines may be changed. */
GPtrArray *layout_read(Parser *parser, char **lines);
