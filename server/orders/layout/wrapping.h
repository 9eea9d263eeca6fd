/* wrapping.h - mending a sentence that a mail program, or the writer, broke across lines. */
#pragma once
#include "orders/layout/statement.h"

/* The two as one statement, if `next` is the rest of the sentence. Otherwise NULL. */
Statement *wrapping_join(Parser *parser, const Statement *statement, const Statement *next);
