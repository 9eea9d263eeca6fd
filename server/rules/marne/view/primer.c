/* The aim and the main rules, for the top of a briefing. */
#include "rules/marne/view/view_rules.h"

#include "common/text.h"
#include "rules/marne/ground.h"

static void
say_aim(const View *view, GString *aim)
{
    const Board *board = view->board;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    EACH (const Entity, place, board_all(board, ENTITY_PLACE)) {
        if (entity_get(place, ATTR_OBJECTIVE))
            g_ptr_array_add(names, place->name);
    }
    gboolean allied = view->side == marne_allies(board);
    g_autofree char *goals =
        names->len > 0 ? text_list((const char *const *)names->pdata, "and") : NULL;
    if (goals != NULL)
        g_string_append_printf(aim,
                               allied ? "Stand in %s at once, by the end of turn %d. "
                                      : "Keep the Allies from holding %s at once, to the end of "
                                        "turn %d. ",
                               goals, board->scenario_data->turns);
    const Entity *capital = board_place_at(board, marne_capital(board));
    if (capital != NULL)
        g_string_append_printf(aim,
                               allied ? "You lose if the Germans hold %s through a night."
                                      : "You also win by holding %s through a night.",
                               capital->name);
}

void
marne_primer(const View *view, GString *aim, GString *rules)
{
    const MarneTables *tables = tables_of(view->board);
    say_aim(view, aim);
    g_string_append_printf(
        rules,
        "A hex costs 1 MP; woods and marsh %d, off the road. Rivers are crossed only by bridges.\n"
        "Infantry halts beside the enemy. Out of its headquarters' range it has only %d MP.\n"
        "A die and the difference in combat factors (CF) decide a battle. Cover gives each "
        "defender +%d.\n"
        "A unit that cannot retreat clear of the enemy's zones is broken.\n"
        "You gain about %d command points a day. One buys +%d CF, +%d MP, a pontoon or a rally.\n",
        tables->slow_ground, tables->out_of_command, tables->cover,
        view->side == marne_allies(view->board) ? tables->allied_income : tables->german_income,
        tables->reserves, tables->forced);
}
