/* Reply extraction. Whatever the body, an order typed above it stays new, and one under our marker
 * below it does not. */
#include <string.h>

#include "fuzz.h"
#include "mail/read/reply.h"
#include "mail/reading.h"

static gboolean
run(const char *input, gsize size)
{
    g_autofree char *body = g_utf8_make_valid(input, (gssize)size);
    g_autofree char *text =
        g_strconcat("VII Corps hold\n", body, "\n\n" READING_MARKER "\nV Corps attack\n", NULL);
    g_autoptr(Lines) lines = lines_new();
    if (!lines_from_plain(lines, text, (PlainFormat)(size % 3), NULL))
        return FALSE;
    reply_mark_history(lines);
    reply_mark_boilerplate(lines);
    g_assert(line_at(lines, 0)->role == LINE_NEW);
    g_assert(line_at(lines, lines->len - 1)->role != LINE_NEW);
    return TRUE;
}

const Target target_reply = {.name = "reply", .run = run};
