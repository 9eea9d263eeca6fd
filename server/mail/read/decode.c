#include "mail/read/decode.h"

#include "mail/mime.h"

#include <errno.h>
#include <string.h>

static const struct {
    const char *mark;
    gsize length;
    const char *charset;
} BYTE_ORDER_MARKS[] = {
    {"\xEF\xBB\xBF", 3, "UTF-8"}, {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"},
    {"\xFF\xFE", 2, "UTF-16LE"},  {"\xFE\xFF", 2, "UTF-16BE"},
};

/* Latin text in UTF-16 has a NUL in most of its odd bytes, or most of its even ones. */
static const char *
guess_utf16(const char *bytes, gsize size)
{
    gsize nuls[2] = {0, 0};
    for (gsize i = 0; i < size; i++)
        nuls[i % 2] += bytes[i] == '\0';
    if (size % 2 != 0 || (nuls[0] > 0) == (nuls[1] > 0) || nuls[0] + nuls[1] <= size / 4)
        return NULL;
    return nuls[1] > 0 ? "UTF-16LE" : "UTF-16BE";
}

static gboolean
is_one_of(const char *label, const char *const *names)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(label, -1));
    return g_strv_contains(names, lower);
}

static const char *
choose_charset(const char *bytes, gsize size, const char *label)
{
    static const char *const vague[] = {"",          "us-ascii", "ascii", "unknown-8bit",
                                        "x-unknown", "default",  NULL};
    static const char *const latin[] = {"iso-8859-1", "iso8859-1", "iso_8859-1",
                                        "latin1",     "latin-1",   NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(BYTE_ORDER_MARKS); i++) {
        if (size >= BYTE_ORDER_MARKS[i].length &&
            memcmp(bytes, BYTE_ORDER_MARKS[i].mark, BYTE_ORDER_MARKS[i].length) == 0)
            return BYTE_ORDER_MARKS[i].charset;
    }
    const char *utf16 = guess_utf16(bytes, size);
    if (utf16 != NULL)
        return utf16;
    if (label == NULL || is_one_of(label, vague))
        return g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "WINDOWS-1252";
    return is_one_of(label, latin) ? "WINDOWS-1252" : g_mime_charset_iconv_name(label);
}

/* Appends what can be converted, with a NUL for each byte that cannot. */
static void
convert(GIConv converter, const char *bytes, gsize size, GString *out)
{
    char *in = (char *)bytes;
    while (size > 0) {
        char buffer[4096];
        char *to = buffer;
        gsize room = sizeof buffer;
        gboolean bad = g_iconv(converter, &in, &size, &to, &room) == (gsize)-1 && errno != E2BIG;
        g_string_append_len(out, buffer, to - buffer);
        if (bad)
            g_string_append_c(out, '\0');
        if (bad && size > 0) {
            in++;
            size--;
        }
    }
    /* Some converters hold the last letter back, in case an accent follows. */
    char held[16];
    char *to = held;
    gsize room = sizeof held;
    g_iconv(converter, NULL, NULL, &to, &room);
    g_string_append_len(out, held, to - held);
}

char *
decode_text(const char *bytes, gsize size, const char *charset, gboolean *damaged)
{
    if (size == 0)
        return g_strdup("");
    mime_init();
    g_autoptr(GString) text = g_string_new(NULL);
    GIConv converter = g_iconv_open("UTF-8", choose_charset(bytes, size, charset));
    if ((gintptr)converter == -1) {
        g_string_append_len(text, bytes, (gssize)size);
    } else {
        convert(converter, bytes, size, text);
        g_iconv_close(converter);
    }
    if (damaged != NULL && !g_utf8_validate_len(text->str, text->len, NULL))
        *damaged = TRUE;
    gssize mark = g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? 3 : 0;
    return g_utf8_make_valid(text->str + mark, (gssize)text->len - mark);
}

static GByteArray *
copy_content(GMimePart *part, gboolean decoded)
{
    GByteArray *bytes = g_byte_array_new();
    GMimeDataWrapper *content = g_mime_part_get_content(part);
    if (content == NULL)
        return bytes;
    GMimeStream *out = g_mime_stream_mem_new_with_byte_array(bytes);
    g_mime_stream_mem_set_owner(GMIME_STREAM_MEM(out), FALSE);
    if (decoded) {
        g_mime_data_wrapper_write_to_stream(content, out);
    } else {
        g_mime_stream_reset(g_mime_data_wrapper_get_stream(content));
        g_mime_stream_write_to_stream(g_mime_data_wrapper_get_stream(content), out);
    }
    g_object_unref(out);
    return bytes;
}

GByteArray *
decode_content(GMimePart *part)
{
    return copy_content(part, TRUE);
}

gboolean
decode_is_cut_short(GMimePart *part)
{
    if (g_mime_part_get_content_encoding(part) != GMIME_CONTENT_ENCODING_BASE64)
        return FALSE;
    g_autoptr(GByteArray) raw = copy_content(part, FALSE);
    gsize digits = 0;
    for (guint i = 0; i < raw->len; i++) {
        char c = (char)raw->data[i];
        digits += g_ascii_isalnum(c) || c == '+' || c == '/' || c == '=';
    }
    return digits % 4 != 0;
}
