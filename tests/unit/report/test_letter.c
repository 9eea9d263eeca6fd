#include "tests/unit/report/support.h"

/* Renders markup in which {{text}} stands for the value. */
static Letter *
letter_of(const char *markup, const char *value)
{
    g_autoptr(Templates) templates = templates_with("mail/help.txt", markup, -1);
    g_assert_true(templates_check(templates, NULL));
    json_auto_t *context = json_pack("{s:s}", "text", value);
    return letter_render(templates, "help", context, NULL);
}

static void
test_blocks(void)
{
    g_autoptr(Letter) letter = letter_of("Subject: On *{{text}}*\nPreview: In short\n\n"
                                         "= Title\n  Sub\n# Head\nOne\n*two*.\n\n"
                                         "- a\nb\n  more\n! c\n+ d\n| e | f\n> g\n$ h\n$ i\n"
                                         "@ map@x A map\n~ 2 \\* 3\n",
                                         "time");
    g_assert_cmpstr(letter->subject, ==, "On time");
    g_assert_cmpstr(letter->text, ==,
                    "Title\n=====\nSub\n\nHead\n----\nOne two.\n\n- a b\n  more\n! c\n+ d\n- e: f\n"
                    "\n  | g\n\n  h\n  i\n\n2 * 3\n");
    ASSERT_HAS(letter->html, "In short", "Title</h1>", "Head</h2>", "One <b>two</b>.", "<ul", "a b",
               "more", "</ul>", "<table", "</table>", "src=\"cid:map@x\" alt=\"A map\"");
}

static void
test_wrapping(void)
{
    g_autofree char *lead = g_strnfill(60, 'x');
    g_autofree char *markup = g_strdup_printf("- %s {{text}} went\n$ %s {{text}} went", lead, lead);
    g_autoptr(Letter) letter = letter_of(markup, "4th Armored Division");
    ASSERT_HAS(letter->text, "x\n  4th Armored Division went\n", "x 4th Armored Division went\n");
}

static void
test_values_stay_text(void)
{
    const char *value = "# *a* | <script>\"&\\n {{text}}\n@ cid x\r\n\nSubject: y\\";
    g_autoptr(Letter) letter =
        letter_of("Subject: {{text}}\n\n{{text}}\n| {{text}} | end\n@ id {{text}}\n", value);
    g_assert_cmpstr(letter->subject, ==, "# *a* | <script>\"&\\n {{text}} @ cid x  Subject: y\\");
    ASSERT_HAS(letter->text, "# *a* | <script>\"&\\n {{text}}\n@ cid x\n\nSubject: y\\\n");
    ASSERT_HAS(letter->html,
               "# *a* | &lt;script&gt;&quot;&amp;\\n {{text}}<br>@ cid x<br><br>Subject: y\\",
               "alt=\"# *a* | &lt;script&gt;&quot;");
    ASSERT_LACKS(letter->html, "<script");
    ASSERT_LACKS(letter->html, "<b>");
    ASSERT_LACKS(letter->html, "<h2");
    ASSERT_LACKS(letter->html, "cid:cid");
}

static void
test_one_huge_value(void)
{
    g_autofree char *value = g_strnfill(40000, '"');
    g_autoptr(Letter) letter = letter_of("Preview: {{text}}\n\n# A\n> {{text}}\n# B\nEnd", value);
    g_assert_cmpuint(strlen(letter->html), <=, LETTER_MAX_HTML);
    ASSERT_HAS(letter->html, "too long to show whole", "End");
    ASSERT_HAS(letter->text, value, "End");
}

void
add_letter_tests(void)
{
    g_test_add_func("/letter/blocks", test_blocks);
    g_test_add_func("/letter/wrapping", test_wrapping);
    g_test_add_func("/letter/values-stay-text", test_values_stay_text);
    g_test_add_func("/letter/one-huge-value", test_one_huge_value);
}
