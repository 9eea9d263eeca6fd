/* The aim and the main rules, for the top of a briefing. */
#include "rules/marlborough/view/view_rules.h"

#include "common/text.h"
#include "rules/marlborough/tables.h"

static char *
list_magazines(const Entity *side)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    const GArray *depots = entity_hexes(side, ATTR_DEPOTS);
    for (guint i = 0; i < depots->len; i++) {
        const Entity *place = board_place_at(side->board, g_array_index(depots, Hex, i));
        if (place != NULL)
            g_ptr_array_add(names, place->name);
    }
    return names->len > 0 ? text_list((const char *const *)names->pdata, "and")
                          : g_strdup("none works now");
}

void
marl_primer(const View *view, GString *aim, GString *rules)
{
    const MarlTables *tables = tables_of(view->board);
    g_autofree char *magazines = list_magazines(view->side);
    g_string_append(aim, "Gain more each year than the enemy, by places taken and armies routed.");
    g_string_append_printf(
        rules,
        "A force has %d MP a turn (1 a clear hex), but only if two dice show its leader's value "
        "or less.\n"
        "Over %d MP from a magazine it loses %d%% a turn. Yours: %s.\n"
        "In battle each pip of a die inflicts %d%% of your own strength. Losing %d%% is a rout.\n"
        "A siege needs supply, and %d points for each SP of the walls. A train adds 1 a turn.\n"
        "From November to March a force outside your fortresses loses %d%% a turn.\n",
        tables->summer_mp, tables->supply_mp, tables->forage_percent, magazines,
        tables->percent_per_pip, tables->rout_percent, tables->siege_points_per_sp,
        tables->winter_percent);
}
