/* pattern.h - regular expressions that are compiled once, since compiling costs far more than
 * matching. Each is kept for good, so it must be the program's own text. Any thread may use them.
 */
#pragma once
#include <glib.h>

/* The result is borrowed. */
const GRegex *pattern_of(const char *expression, GRegexCompileFlags flags);

gboolean pattern_matches(const char *expression, const char *text, GRegexCompileFlags flags);
