#include "engine/model/condition.h"

#include "common/json/json_get.h"

static const char *const test_names[TESTS] = {
    "all",     "any",      "not",  "enemy",  "approaching", "attacked",
    "taken",   "lost",     "odds", "losses", "weakened",    "unsupplied",
    "reached", "relieved", "turn", "lasted", "signal",      "umpire"};

Condition *
condition_new(Test test)
{
    Condition *condition = g_new0(Condition, 1);
    condition->test = test;
    condition->parts = g_ptr_array_new_with_free_func((GDestroyNotify)condition_free);
    return condition;
}

Condition *
condition_copy(const Condition *condition)
{
    json_auto_t *json = condition_to_json(condition, NULL);
    return condition_from_json(json);
}

void
condition_free(Condition *condition)
{
    if (condition == NULL)
        return;
    g_ptr_array_unref(condition->parts);
    g_free(condition->force);
    g_free(condition->place);
    g_free(condition->arm);
    g_free(condition->text);
    g_free(condition);
}

/* Takes it. */
static Condition *
negate(Condition *condition)
{
    if (condition->test == TEST_NOT) {
        g_autoptr(Condition) outer = condition;
        return g_ptr_array_steal_index(outer->parts, 0);
    }
    if (condition->test > TEST_NOT) {
        Condition *outer = condition_new(TEST_NOT);
        g_ptr_array_add(outer->parts, condition);
        return outer;
    }
    condition->test = condition->test == TEST_ALL ? TEST_ANY : TEST_ALL;
    for (guint i = 0; i < condition->parts->len; i++)
        condition->parts->pdata[i] = negate(condition->parts->pdata[i]);
    return condition;
}

Condition *
condition_join(Test test, Condition *a, Condition *b)
{
    if (test == TEST_NOT)
        return negate(a);
    Condition *joined = condition_new(test);
    Condition *both[] = {a, b};
    for (gsize i = 0; i < G_N_ELEMENTS(both) && both[i] != NULL; i++) {
        if (both[i]->test != test) {
            g_ptr_array_add(joined->parts, both[i]);
            continue;
        }
        while (both[i]->parts->len > 0)
            g_ptr_array_add(joined->parts, g_ptr_array_steal_index(both[i]->parts, 0));
        condition_free(both[i]);
    }
    return joined;
}

void
condition_list_tests(const Condition *condition, GPtrArray *tests)
{
    if (condition == NULL)
        return;
    if (condition->test > TEST_NOT)
        g_ptr_array_add(tests, (gpointer)condition);
    EACH (const Condition, part, condition->parts)
        condition_list_tests(part, tests);
}

static json_t *
number_unless_zero(int number)
{
    return number != 0 ? json_integer(number) : NULL;
}

json_t *
condition_to_json(const Condition *condition, const Board *board)
{
    if (condition == NULL)
        return NULL;
    json_t *parts = condition->parts->len > 0 ? json_array() : NULL;
    EACH (const Condition, part, condition->parts)
        json_array_append_new(parts, condition_to_json(part, board));
    const Entity *force = board != NULL ? board_find(board, condition->force) : NULL;
    g_autofree char *name = force != NULL ? entity_full_name(force) : g_strdup(condition->force);
    return json_pack("{s:s, s:o*, s:s*, s:s*, s:s*, s:s*, s:o*, s:o*, s:o*}", "test",
                     test_names[condition->test], "parts", parts, "force", name, "place",
                     condition->place, "arm", condition->arm, "text", condition->text, "range",
                     number_unless_zero(condition->range), "units",
                     number_unless_zero(condition->units), "number",
                     number_unless_zero(condition->number));
}

static int
number_of(const json_t *json, const char *key)
{
    return (int)CLAMP(json_integer_value(json_object_get(json, key)), 0, G_MAXINT16);
}

Condition *
condition_from_json(const json_t *json)
{
    Test test = TEST_ALL;
    while (test < TESTS && g_strcmp0(test_names[test], json_text_of(json, "test")) != 0)
        test++;
    const json_t *parts = json_object_get(json, "parts");
    if (test == TESTS || (test <= TEST_NOT) != (json_array_size(parts) > 0) ||
        (test == TEST_UMPIRE && json_text_of(json, "text") == NULL))
        return NULL;
    g_autoptr(Condition) condition = condition_new(test);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        Condition *part = condition_from_json(json_array_get(parts, i));
        if (part == NULL)
            return NULL;
        g_ptr_array_add(condition->parts, part);
    }
    condition->force = g_strdup(json_text_of(json, "force"));
    condition->place = g_strdup(json_text_of(json, "place"));
    condition->arm = g_strdup(json_text_of(json, "arm"));
    condition->text = g_strdup(json_text_of(json, "text"));
    condition->range = number_of(json, "range");
    condition->units = number_of(json, "units");
    condition->number = number_of(json, "number");
    return g_steal_pointer(&condition);
}
