/* Runs the cases in data/mail/replies.txt. */
#include <string.h>

#include "mail/read/lines.h"
#include "mail/read/parse.h"
#include "suites.h"

static const char *
content_type(const char *title)
{
    if (g_str_has_prefix(title, "html"))
        return "text/html";
    return g_str_has_prefix(title, "flowed") ? "text/plain; format=flowed" : "text/plain";
}

static void
test_reply(gconstpointer data)
{
    g_auto(GStrv) lines = g_strsplit(data, "\n", -1);
    g_autoptr(GString) raw = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    g_string_printf(raw, "From: a@example.net\r\nContent-Type: %s; charset=utf-8\r\n\r\n",
                    content_type(lines[0]));
    for (char **line = lines + 1; *line != NULL && **line != '\0'; line++) {
        const char *text = *line + 1;
        if (**line != '=')
            g_string_append_printf(raw, "%.*s\r\n", (int)strcspn(text, "$"), text);
        if (**line != '|' && *text != '\0')
            g_string_append_printf(expected, "%s\n", text);
    }
    g_autoptr(Reading) reading = mail_parse(raw->str, raw->len, NULL);
    g_autoptr(GString) found = g_string_new(reading->text);
    g_string_replace(found, "\n\n", "\n", 0);
    g_assert_cmpstr(reading->problem, ==, NULL);
    g_assert_cmpstr(found->str, ==, expected->str);
}

/* In a process of its own, where nothing else has readied GMime's table of character sets. */
static void
test_html_needs_no_setup(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
        g_assert_true(g_test_trap_has_passed());
        return;
    }
    g_autoptr(Lines) lines = lines_new();
    g_assert_true(lines_from_html(lines, "&#150;", NULL));
    g_assert_cmpstr(line_at(lines, lines_skip_blanks(lines, 0))->text, ==, "–");
}

void
add_reply_tests(void)
{
    g_test_add_func("/reply/html-needs-no-setup", test_html_needs_no_setup);
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data/mail/replies.txt", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("Cannot read %s: set G_TEST_SRCDIR to the tests folder.", path);
    g_auto(GStrv) cases = g_strsplit(text, "\n== ", -1);
    for (char **one = cases + 1; *one != NULL; one++) {
        g_autofree char *name = g_strdup_printf("/reply/%.*s", (int)strcspn(*one, "\n"), *one);
        g_test_add_data_func(g_strdelimit(name, " ", '/'), g_intern_string(*one), test_reply);
    }
}
