#include "orders/general/condition_words.h"

ConditionCue
condition_cue(const Token *at, const Token *end)
{
    static const char *const cues[] = {NULL, "if", "unless", "when|once", "until|till", "while"};
    ConditionCue cue = CUE_WHILE;
    while (cue > CUE_NONE && span_match(at, end, cues[cue]) == 0)
        cue--;
    return cue;
}

const Token *
condition_extent(Parser *parser G_GNUC_UNUSED, const Token *at, const Token *end G_GNUC_UNUSED,
                 ConditionContext context G_GNUC_UNUSED)
{
    return at;
}

gboolean
condition_read(Parser *parser G_GNUC_UNUSED, const Token *at, const Token *end,
               ConditionContext context G_GNUC_UNUSED, Condition **condition,
               GString *notes G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    *condition = condition_new(TEST_UMPIRE);
    (*condition)->text = span_text(at + 1, end);
    return TRUE;
}

Hex
condition_last_place(const Parser *parser, const Condition *condition)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    condition_list_tests(condition, tests);
    Hex hex = HEX_NONE;
    EACH (const Condition, test, tests)
        hex = test->place != NULL ? hex_parse(parser->view->board->grid, test->place) : hex;
    return hex;
}
