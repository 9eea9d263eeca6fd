#include "tests/unit/marne/setup.h"

#include "rules/registry.h"

static json_t *
read_unit(char *text)
{
    g_auto(GStrv) words = g_strsplit(g_strstrip(text), " ", 5);
    char army = words[0][0], kind = words[3][0];
    json_t *unit = json_pack("{s:s, s:s, s:s, s:s, s:s, s:i}", "name", words[1], "hex", words[2],
                             "side", army == 'g' ? "germans" : "allies", "nationality",
                             army == 'g'   ? "German"
                             : army == 'b' ? "British"
                                           : "French",
                             "parent",
                             army == 'g'   ? "Second Army"
                             : army == 'b' ? "BEF"
                             : army == 'n' ? "Ninth Army"
                                           : "Sixth Army",
                             "factor", g_ascii_isdigit(kind) ? kind - '0' : 2);
    quoted_overlay(unit, kind == 'h'
                             ? "'type':'commander','size':'army','factor':0,'moves':4,'range':3"
                         : kind == 'c' ? "'type':'cavalry','moves':4"
                         : kind == 'd' ? "'size':'division'"
                                       : "");
    quoted_overlay(unit, words[4] != NULL ? words[4] : "");
    return unit;
}

static json_t *
river(const char *name, int west)
{
    json_t *edges = json_array();
    for (int row = 1; row <= 13; row++) {
        for (int far = row - 1 + west % 2; far <= row + west % 2; far++) {
            g_autofree char *left = g_strdup_printf("%02d%02d", west, row);
            g_autofree char *right = g_strdup_printf("%02d%02d", west + 1, far);
            if (far >= 1 && far <= 13)
                json_array_append_new(edges, json_pack("[s, s]", left, right));
        }
    }
    return json_pack("{s:s, s:o}", "name", name, "edges", edges);
}

static Game *
begin(const char *units, const char *changes, gboolean practice)
{
    g_autoptr(GError) error = NULL;
    json_t *scenario = scenario_load("marne-1914", &error);
    g_assert_no_error(error);
    if (practice) {
        json_object_del(scenario, "control");
        quoted_overlay(scenario,
                       "'camp':['1910','1911'],'map':{'places':[{'name':'Mill','hex':'0710'},{'"
                       "name':'Paris','hex':'1910','capital':true}],"
                       "'terrain':{'forest':['0203','0402'],'marsh':['0702'],'hills':['0510','"
                       "0511']},'roads':["
                       "{'quality':'good','hexes':['0201','0202','0203','0204','0205','0206','"
                       "0207','0208','0209']},"
                       "{'quality':'good','hexes':['1005','1105']},{'quality':'good','hexes':['"
                       "1009','1109']}]}");
        json_object_set_new(json_object_get(scenario, "map"), "rivers",
                            json_pack("[o, o]", river("Marne", 10), river("Petit Morin", 15)));
    }
    if (units != NULL) {
        quoted_overlay(scenario,
                       "'units':[],'tables':{'weather':['overcast','overcast','overcast','"
                       "overcast','overcast','overcast']}");
        g_auto(GStrv) list = g_strsplit(units, ";", -1);
        for (char **unit = list; *unit != NULL; unit++)
            json_array_append_new(json_object_get(scenario, "units"), read_unit(*unit));
    }
    quoted_overlay(scenario, changes);
    return game_start(scenario, "seed");
}

Game *
game_new(const char *units, const char *changes)
{
    return begin(units, changes, TRUE);
}

Game *
game_on_the_marne(const char *units, const char *changes)
{
    return begin(units, changes, FALSE);
}

void
game_dice(Game *game, const char *hex, int attacker, int defender, int combat)
{
    g_autofree char *subject = g_strconcat(hex, "/allies", NULL);
    g_autofree char *ours = g_strconcat(subject, "/attacker", NULL);
    g_autofree char *theirs = g_strconcat(subject, "/defender", NULL);
    game_die(game, "bombardment", ours, attacker);
    game_die(game, "bombardment", theirs, defender);
    game_die(game, "combat", subject, combat);
}

void
allies_play(Game *game, const char *orders)
{
    if (orders != NULL)
        game_order(game, "allies", orders);
    game_play(game, 1);
}

void
game_skip_to(Game *game, int played)
{
    while (game->world->calendar.played < played) {
        game_die(game, "event", "day", 1);
        allies_play(game, NULL);
    }
}
