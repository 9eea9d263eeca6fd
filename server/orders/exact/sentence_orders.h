/* sentence_orders.h - the orders of a sentence that has been read: a plan for each force that it
 * moves, and an order of its own for whatever else it says. */
#pragma once
#include "orders/exact/sentence.h"

/* Adds a line for each order of a sound sentence that was typed as `text`: accepted, or refused
 * where the writer may not give it. A sentence in doubt gives one line, which asks about them. */
void sentence_add_lines(Parser *parser, const Sentence *sentence, const char *text,
                        GPtrArray *lines);

/* Adds the sentence's orders to a refused line as a reading. FALSE if any of them is refused. */
gboolean sentence_add_reading(Parser *parser, const Sentence *sentence, Line *line);
