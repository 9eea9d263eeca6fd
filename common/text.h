/* text.h - comparing names as people type them, and reading files as people save them. */
#pragma once
#include <glib.h>
#include <string.h>

/* Lower case, no accents or ligatures, and one space for each run of anything but letters and
 * digits: "Saint-Lô" gives "saint lo". Bytes that are not UTF-8 count as spaces. */
char *text_fold(const char *text);

/* text_fold() with hyphens for spaces, for ids. */
char *text_slug(const char *text);

/* Edits (insert, delete, change or swap two neighbours) between two UTF-8 strings. */
int text_distance(const char *a, const char *b);

/* The one of the NULL-terminated choices that word is probably a slip for, or NULL. */
const char *text_nearest(const char *word, const char *const *choices);

/* "a", "a or b", "a, b or c", with `conjunction` for "or". */
char *text_list(const char *const *items, const char *conjunction);

/* A file's bytes as UTF-8 with LF line ends and no byte order mark. Takes UTF-8, UTF-16 and
 * Windows-1252. Fails only on what is not text. */
char *text_decode(const char *bytes, gsize length, GError **error);

/* Reads and decodes a file of at most max_bytes. Errors start with the path. */
char *text_read_file(const char *path, gsize max_bytes, GError **error);

/* Reads it without decoding. Errors give only the cause. */
GBytes *text_read_bytes(const char *path, gsize max_bytes, GError **error);

/* Where that many more bytes may be written at the string's end; text_end_at() then keeps them. */
static inline char *
text_make_room(GString *text, gsize size)
{
    gsize length = text->len;
    if (length + size >= text->allocated_len)
        g_string_truncate(g_string_set_size(text, length + size), length);
    return text->str + length;
}

static inline void
text_end_at(GString *text, char *end)
{
    *end = '\0';
    text->len = (gsize)(end - text->str);
}

/* g_string_append_len(), for inner loops. */
static inline void
text_append(GString *text, const char *bytes, gsize size)
{
    text_end_at(text, mempcpy(text_make_room(text, size), bytes, size));
}
