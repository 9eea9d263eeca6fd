/* decode.h - transfer encodings and character sets. */
#pragma once
#include <gmime/gmime.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* Bytes as UTF-8. A byte order mark outranks charset, which may be NULL. NULs and bytes that the
 * character set lacks become U+FFFD and set *damaged, which may be NULL. */
char *decode_text(const char *bytes, gsize size, const char *charset, gboolean *damaged);

/* A part's content, with its transfer encoding undone. */
GByteArray *decode_content(GMimePart *part);

/* Whether a part's base64 stops in the middle of a group. */
gboolean decode_is_cut_short(GMimePart *part);
