/* ambiguity.h - a refusal that knows what could be written in place of the words at fault.
 *
 * The choices travel in the GError, and survive g_error_copy(), so whoever turns it into a line
 * can offer them. */
#pragma once
#include "orders/text/tokens.h"

enum {
    AMBIGUITY_MAX_CHOICES = 6,
};

/* Gives a refusal that has just been set its choices (of char), each of which would be read in
 * place of the span. It does nothing if there is no error, or there are none or too many. */
void ambiguity_attach(GError **error, const Token *at, const Token *end, const GPtrArray *choices);

/* A new list of the text once for each choice, with that in place of the words at fault. It is
 * empty if the error, which may be NULL, has none, or the words are not in the text. */
GStrv ambiguity_reword(const GError *error, const char *text);
