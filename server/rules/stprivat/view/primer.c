/* The aim and the main rules, for the top of a briefing. */
#include "rules/stprivat/view/view_rules.h"

#include "rules/stprivat/deploy.h"

void
privat_primer(const View *view, GString *aim, GString *rules)
{
    const PrivatTables *tables = tables_of(view->board);
    g_string_append(aim, "Score more by night than the enemy, by villages held and by his losses.");
    g_string_append_printf(
        rules,
        "%sA hex is 2 inches. Foot go %d inches a turn, guns %d and horse %d.\n"
        "A unit moves only on a die of %d or more: %d if worn, %d if spent. Leaders help.\n"
        "Fire is automatic. The Chassepot reaches %d inches, the needle gun %d, and guns %d.\n"
        "Fire is doubled into a flank or a column, and halved against cover or men lying down.\n"
        "A charge is a die each, +1 for every %d stands, +%d for cover and +%d for a flank.\n",
        privat_is_setting_up(view) ? "Turn 1 is the set-up: nobody moves. " : "", tables->foot,
        tables->guns, tables->horse, tables->needs[0], tables->needs[1], tables->needs[2],
        tables->chassepot_long, tables->needle_gun, tables->bands[BANDS - 1], tables->charge_stands,
        tables->cover, tables->flank);
}
