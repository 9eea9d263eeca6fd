/* directives.h - what a general can write besides orders and messages. To add a directive, add its
 * kind to orders/general/parse.h and a row to the table in directives.c. */
#pragma once
#include "orders/general/parser.h"

/* If the span, typed as `text`, is meant as a directive, adds its lines or its refusal and returns
 * TRUE. `subjects` (of Entity; may be NULL) are those of a heading above it. */
gboolean directive_read(Parser *parser, const Token *at, const Token *end, const char *text,
                        const GPtrArray *subjects, GPtrArray *lines);

/* The token after an opening "check" or "check these:", or `at` if there is none. */
const Token *directive_skip_check(const Token *at, const Token *end);

/* The token after an opening "turn 3:", with *turn set, or `at` if there is none. */
const Token *directive_skip_turn(const Token *at, const Token *end, int *turn);
