#include "report/phrase.h"
#include "tests/unit/report/support.h"

static void
assert_phrase(const char *phrase, const char *args, const char *expected)
{
    /* It borrows the name of an event whose phrase can be overridden. */
    static const EventType type = {.name = "note",
                                   .args = {{.name = "hex", .type = ARG_HEX},
                                            {.name = "path", .type = ARG_HEXES},
                                            {.name = "units", .type = ARG_NAMES},
                                            {.name = "days", .type = ARG_INT},
                                            {.name = "rows", .type = ARG_ROWS}}};
    g_autofree char *file = g_strconcat("[events]\nnote = ", phrase, NULL);
    g_autoptr(Templates) templates = templates_with("rules/engine.ini", file, -1);
    g_autoptr(World) world = duel_start();
    g_autoptr(GPtrArray) events = events_new();
    const Event *event = events_add(events, &type, "red", json_loads(args, 0, NULL));
    g_autofree char *text = phrase_event(templates, world->board, event);
    g_assert_cmpstr(text, ==, expected);
}

static void
test_arguments(void)
{
    assert_phrase("{{hex}}", "{\"hex\": \"0402\"}", "Mill (0402)");
    assert_phrase("{{hex}}", "{\"hex\": \"0403\"}", "0403");
    assert_phrase("{{^hex}}nowhere{{/hex}}", "{}", "nowhere");
    assert_phrase("{{path}}; {{path_from}} to {{path_to}} by {{path_via}}, {{path_count}}",
                  "{\"path\": [\"0202\", \"0302\", \"0402\", \"0502\"]}",
                  "0202, Mill, 0502; 0202 to 0502 by Mill, 3");
    const char *verb = "{{units}} hold{{^units_plural}}s{{/units_plural}}";
    assert_phrase(verb, "{\"units\": [\"A & B\"]}", "A & B holds");
    assert_phrase(verb, "{\"units\": [\"a\", \"b\", \"c\"]}", "a, b and c hold");
    assert_phrase("{{days}} day{{#days_plural}}s{{/days_plural}}", "{\"days\": 0}", "0 days");
    assert_phrase("{{#rows}}{{n}}{{^last}}+{{/last}}{{/rows}}",
                  "{\"rows\": [{\"n\": 1}, {\"n\": 2}]}", "1+2");
}

static void
test_unusable_phrase_loses_no_news(void)
{
    g_autoptr(Templates) templates =
        templates_with("rules/engine.ini", "[events]\nnote = {{txet}}", -1);
    g_autoptr(World) world = duel_start();
    g_autoptr(GPtrArray) events = events_new();
    events_add(events, &engine_events[ENGINE_EVENT_NOTE], "red", json_pack("{s:s}", "text", "Go"));
    events_add(events, &duel_rules.events[DUEL_LAPSED], "red", json_pack("{s:s}", "unit", "Pikes"));
    json_auto_t *words = phrase_events(templates, world->board, events);
    g_assert_cmpstr(json_string_value(json_array_get(words, 0)), ==, "From the umpire: Go");
    g_assert_cmpstr(json_string_value(json_array_get(words, 1)), ==,
                    "lapsed {\"unit\": \"Pikes\"}");
}

void
add_phrase_tests(void)
{
    g_test_add_func("/phrase/arguments", test_arguments);
    g_test_add_func("/phrase/unusable-phrase-loses-no-news", test_unusable_phrase_loses_no_news);
}
