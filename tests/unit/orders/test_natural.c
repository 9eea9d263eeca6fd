/* Orders that models wrote from the briefings alone. Each row of data/orders/ has the text, its
 * model-labelled meaning, and "runs": the orders that are taken, which a model judged to be right.
 * Where that is empty, "left" says whether the general is asked or nothing is offered. */
#include "tests/unit/orders/fixture.h"

/* Appends the orders that are taken, and returns what became of the rest. */
static const char *
read_row(const View *view, const char *text, json_t *runs)
{
    g_autoptr(GPtrArray) lines = parse_orders(view, &(Writer){0}, text);
    const char *left = "unread";
    EACH (const Line, line, lines) {
        g_autofree char *order =
            line->status == LINE_ACCEPTED ? order_describe(line->order, view->board) : NULL;
        if (order != NULL)
            json_array_append_new(runs, json_string(order));
        left = line->readings != NULL ? "asked" : left;
    }
    return left;
}

static void
test_set(gconstpointer name)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data", "orders", name, NULL), &text, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(g_strchomp(text), "\n", -1);
    g_autoptr(GHashTable) views =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)view_free);
    for (char **row = rows; *row != NULL; row++) {
        json_auto_t *sample = json_loads(*row, 0, NULL);
        const char *scenario = NULL, *side = NULL, *typed = NULL, *left = NULL;
        g_assert_cmpint(json_unpack(sample, "{s:s, s:s, s:s, s?s}", "scenario", &scenario, "side",
                                    &side, "text", &typed, "left", &left),
                        ==, 0);
        g_autofree char *key = g_strconcat(scenario, side, NULL);
        if (!g_hash_table_contains(views, key))
            g_hash_table_insert(views, g_strdup(key), start_view(scenario, side));
        json_auto_t *runs = json_array();
        const char *found = read_row(g_hash_table_lookup(views, key), typed, runs);
        if (!json_equal(runs, json_object_get(sample, "runs")) ||
            (left != NULL && !g_str_equal(left, found))) {
            g_autofree char *got = json_dumps(runs, 0);
            g_test_message("\"%s\" gave %s, and was %s", typed, got, found);
            g_test_fail();
        }
    }
}

void
add_natural_tests(void)
{
    g_test_add_data_func("/natural/orders", "orders.jsonl", test_set);
    g_test_add_data_func("/natural/traps", "traps.jsonl", test_set);
}
