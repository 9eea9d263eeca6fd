/* HTML to text. Every line must be trimmed UTF-8 with no line end in it. */
#include <string.h>

#include "fuzz.h"
#include "mail/read/lines.h"

static gboolean
run(const char *input, gsize size)
{
    g_autofree char *html = g_utf8_make_valid(input, (gssize)size);
    g_autoptr(Lines) lines = lines_new();
    lines_from_html(lines, html, NULL);
    for (guint i = 0; i < lines->len; i++) {
        const char *text = line_at(lines, i)->text;
        g_assert(g_utf8_validate(text, -1, NULL) && strpbrk(text, "\r\n\t") == NULL);
        g_assert(!g_str_has_prefix(text, " ") && !g_str_has_suffix(text, " "));
    }
    return lines->len > 0;
}

const Target target_html = {.name = "html", .run = run};
