/* passages.h - the seam between the exact grammar and the reader of natural text.
 *
 * A passage is a paragraph, with any that lean on it; a line of the order form is one by itself.
 * Where each of its sentences is exact and stands alone, their readings stand. Otherwise the whole
 * is read as natural text, with the words of any heading put before the sentences under it. */
#pragma once
#include "orders/layout/statement.h"

/* Gives each of the statements its final lines. */
void passages_read(Parser *parser, GPtrArray *statements);
