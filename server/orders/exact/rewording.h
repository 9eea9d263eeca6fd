/* rewording.h - what a sentence that could not be read may have meant.
 *
 * It is read again with a doubtful name settled each way, a slip in its verb mended, or the words
 * that were left over left out. Nothing found here runs until the general says so. */
#pragma once
#include "orders/exact/sentence.h"

/* Gives the refused line a reading for each such change that makes the whole text orders. `failed`
 * is what sentence_read() made of the tokens, with those subjects. */
void rewording_add_readings(Parser *parser, const Tokens *tokens, const GPtrArray *subjects,
                            const Sentence *failed, Line *line);
