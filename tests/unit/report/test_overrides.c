#include "report/phrase.h"
#include "rules/registry.h"
#include "tests/unit/report/support.h"

static void
test_shipped_wording_is_sound(void)
{
    g_autoptr(Templates) templates = templates_open(NULL);
    g_autoptr(GError) error = NULL;
    wording_check(templates, rulesets, &error);
    g_assert_no_error(error);
}

/* A bad override is named, and the shipped wording serves in its place. */
static void
test_bad_overrides(void)
{
    static const char *const cases[][3] = {
        {"mail/help.txt", "a\n{{#orders}}\n", "help.txt, line 2: this section is never closed"},
        {"mail/help.txt", "\n\n{{campain}}",
         "help.txt, line 3: there is no value called \"campain\". Did you mean \"campaign\"?"},
        {"mail/help.txt", "{{>_from.txt}}", "line 1: there is no template called \"_from.txt\"."},
        {"mail/_form.txt", "{{>help.txt}}",
         "line 1: through {{>help.txt}} the file includes itself"},
        {"mail/help.txt", " \n", "help.txt: the file is empty."},
        {"mail/hepl.txt", "a", "Did you mean \"mail/help.txt\"?"},
        {"help.txt", "a", "there is no shipped template called \"help.txt\"."},
        {"rules/engine.ini", "note = a", "engine.ini, line 1: write \"name = phrase\""},
        {"rules/engine.ini", "[events]\n\nplacde = a", "line 3: there is no phrase in this group"},
        {"rules/engine.ini", "[events]\nnote = {{text}", "engine.ini, line 2: \"{{\" must be"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Templates) templates = templates_with(cases[i][0], cases[i][1], -1);
        g_autoptr(GError) error = NULL;
        g_assert_false(templates_check(templates, &error));
        ASSERT_HAS(error->message, "/templates/", cases[i][2]);
        g_autoptr(Letter) letter = letter_render(templates, "help", NULL, NULL);
        ASSERT_HAS(letter->text, "How to give orders");
    }
}

static void
test_phrase_with_an_unknown_value(void)
{
    g_autoptr(Templates) templates =
        templates_with("rules/engine.ini", "[events]\nplaced = {{unit}} {{hex_to}}", -1);
    g_autoptr(GError) error = NULL;
    g_assert_false(wording_check(templates, (const Ruleset *[]){&duel_rules, NULL}, &error));
    ASSERT_HAS(
        error->message,
        "engine.ini, line 2: \"placed\" has no value called \"hex_to\". It has unit and hex.",
        "duel.ini: \"stepped\" has no phrase.");
}

static void
test_files_as_people_save_them(void)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize length = 0;
        g_autofree char *bytes =
            g_convert("\uFEFF# Ours\r\n; too\r\n [Events] \r\n\tNote\u00a0=\u00a0\"Arbitre\" ; #1 "
                      "écrit : {{text}}  \r\n",
                      -1, encodings[i], "UTF-8", NULL, &length, NULL);
        g_autoptr(Templates) templates = templates_with("rules/engine.ini", bytes, (gssize)length);
        g_assert_true(templates_check(templates, NULL));
        json_auto_t *context = json_pack("{s:s}", "text", "a");
        g_autofree char *text = template_render(
            templates_phrase(templates, "rules/engine.ini", "events", "note").override, context,
            NULL, NULL, NULL);
        g_assert_cmpstr(text, ==, "\"Arbitre\" ; #1 écrit : a");
        g_assert_nonnull(
            templates_phrase(templates, "rules/engine.ini", "events", "placed").shipped);
    }
}

void
add_override_tests(void)
{
    g_test_add_func("/overrides/shipped-wording-is-sound", test_shipped_wording_is_sound);
    g_test_add_func("/overrides/bad", test_bad_overrides);
    g_test_add_func("/overrides/phrase-with-an-unknown-value", test_phrase_with_an_unknown_value);
    g_test_add_func("/overrides/files-as-people-save-them", test_files_as_people_save_them);
}
