#include "tests/unit/orders/fixture.h"

static char *
repeated(const char *start, const char *piece, int count, const char *end)
{
    GString *text = g_string_new(start);
    while (count-- > 0)
        g_string_append(text, piece);
    return g_string_free(g_string_append(text, end), FALSE);
}

static void
test_sizes(void)
{
    g_autofree char *lines = repeated("", "\n", PARSE_MAX_LINES, "VII Corps hold");
    g_autofree char *bytes = repeated("VII Corps hold", " ", PARSE_MAX_BYTES, "");
    g_autofree char *wide = repeated("VII Corps hold", " now", 300, " if clear\nbomb Vire");
    g_autofree char *comment = repeated("VII Corps hold #", " now", 300, "");
    g_autofree char *message = repeated("to all:", " news", 300, "");
    g_autofree char *essay = repeated("to all:", " news", PARSE_MAX_MESSAGE_LENGTH / 4, "");
    check_crossroads((Case[]){{lines, "refused: *limit of 512 KB or 10000 lines*"},
                              {lines + 1, "VII Corps hold"},
                              {bytes, "refused: *limit of 512 KB*"},
                              {wide, "refused: *limit of 1000 characters* | bomb*"},
                              {comment, "VII Corps hold"},
                              {message, "message side <news*news>"},
                              {essay, "refused: A message may have 20000 characters*"},
                              {"", ""},
                              {"VII Corps \xff\xfe hold", "refused: *"},
                              {0}});
}

static void
test_involved_text(void)
{
    g_autofree char *line = repeated("", "VII Corps hold, ", 60, "x.\n");
    g_autofree char *text = repeated("", line, 500, "");
    check_crossroads((Case[]){{text, "refused: This text is too long and involved*"}, {0}});
}

static void
test_large_army(void)
{
    enum {
        UNITS = PARSE_MAX_LINES
    };
    g_autoptr(View) view = start_view("crossroads", "allies");
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < UNITS; i++) {
        g_autofree char *name = g_strdup_printf("%dth Infantry Division", 100 + i);
        board_add(view->board, ENTITY_UNIT, name, name, view->side);
        g_string_append_printf(text, "%dth Inf Div will march to Avranches via St Lo\n", 100 + i);
    }
    g_autoptr(GPtrArray) lines = parse_orders(view, &chief, text->str);
    g_assert_cmpuint(lines->len, ==, UNITS);
    EACH (const Line, line, lines) {
        g_assert_cmpint(line->status, ==, LINE_ACCEPTED);
        g_assert_cmpint(g_ascii_strtoll(line->order->subject, NULL, 10), ==, 99 + line->number);
    }
}

void
add_limit_tests(void)
{
    g_test_add_func("/limits/sizes", test_sizes);
    g_test_add_func("/limits/involved-text", test_involved_text);
    g_test_add_func("/limits/large-army", test_large_army);
}
