#include "tests/unit/free/setup.h"

#define ARMIES FOOT("Alpha", "red", "0201") "," FOOT("Omega", "blue", "1209")
#define TYPES(list) "'tables':{'unit_types':[" list "]}"
#define OWN(list) "'tables':{'attributes':[" list "]}"
#define ROWS(list) "'tables':{'combat':[" list "]}"

static void
test_faults(void)
{
    static const char *const cases[][2] = {
        {TYPES(""), "tables.unit_types: has 0 entries"},
        {TYPES("3"), "tables.unit_types[0]"},
        {TYPES("{'name':'infantry'}"), "(\"infantry\").move"},
        {TYPES("{'name':'infantry','move':{'clear':61}}"), "move.clear"},
        {TYPES("{'name':'infantry','move':{'clear':1,'forrest':1}}"), "forrest"},
        {TYPES("{'name':'foot','move':{'clear':1}}"), "(\"Alpha\").type"},
        {TYPES("{'name':'infantry','move':{'clear':1}},{'name':'Infantry','move':{'clear':1}}"),
         "is listed twice"},
        {OWN("{'name':'strength'}"), "\"strength\" already means something"},
        {OWN("{'name':'hex'}"), "\"hex\" already means something"},
        {OWN("{'name':'zeal'},{'name':'zeal'}"), "\"zeal\" already means something"},
        {OWN("{'name':'Élan vital'}"), "one word in small letters"},
        {OWN("{'name':'zeal','min':5,'max':5}"), "(\"zeal\").max"},
        {OWN("{'name':'zeal','max':5,'initial':6}"), "(\"zeal\").initial"},
        {OWN("{'name':'zeal','seen_by':'spies'}"), "seen_by"},
        {OWN("{'name':'zeal','on':'side','weight':5}"), "weight"},
        {OWN("{'name':'mood','type':'choice'}"), "choices"},
        {ROWS(""), "tables.combat: has 0 entries"},
        {ROWS("{'odds':'1:0','roll':1,'result':'draw'}"), "must be odds such as"},
        {ROWS("{'odds':'3:2','roll':2,'result':'draw'}"), "1.50:1 have no row for a roll of 1"},
        {ROWS("{'odds':1,'roll':7,'result':'draw'}"), "combat[0].roll"},
        {ROWS("{'odds':1,'roll':1,'result':'rout'}"), "combat[0].result"},
        {ROWS("{'odds':1.5,'roll':1,'result':'draw'},{'odds':'3 : 2','roll':1,'result':'draw'}"),
         "the same odds and roll"},
        {"'tables':{'dawn':8,'dusk':8}", "tables.dusk"},
        {"'tables':{'couriers':{'sped':3}}", "sped"},
        {"'tables':{'strength':7}", "tables.strength"},
        {"'objectives':{'Moll':3}", "objectives.Moll"},
        {"'tables':{'supply':{'range':3}},'sides':[{'id':'red','name':'R'},{'id':'blue','name':'B'}"
         "]",
         "\"red\" needs \"depots\""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Board) board = game_read(game_scenario(ARMIES, cases[i][0]), &error);
        if (board != NULL || strstr(error->message, cases[i][1]) == NULL)
            g_error("%s gave: %s", cases[i][0], error != NULL ? error->message : "no fault");
    }
}

static gboolean
knows(const Game *game, const char *side, Hex hex, const char *name)
{
    g_autoptr(View) view = world_view(game->world, side);
    const Entity *force = board_at(view->board, hex)->pdata[0];
    int attribute = ruleset_attribute(view->board->rules, ENTITY_UNIT, name);
    gboolean known = view_knows(view, force, attribute);
    g_assert_cmpint(entity_get(force, attribute), ==, known ? 3 : 100);
    return known;
}

static void
test_who_sees_attributes(void)
{
    g_autoptr(Game) game =
        game_new(UNIT("Alpha", "red", "infantry", "0404", ",'a':3,'b':3,'c':3,'d':3") "," FOOT(
                     "Near", "pink", "0405") "," UNIT("Far", "blue", "cavalry", "0401", ""),
                 OWN("{'name':'a','seen_by':'umpire'},{'name':'b'},{'name':'c','seen_by':'"
                     "neighbours'},{'name':'d','seen_by':'scouts'}"));
    static const char *const sides[] = {NULL, "red", "pink", "blue"};
    static const char *const names[] = {"a", "b", "c", "d"};
    for (int side = 0; side < 4; side++) {
        for (int name = 0; name < 4; name++)
            g_assert_cmpint(knows(game, sides[side], hex_at(4, 4), names[name]), ==, name >= side);
    }
}

static void
test_set(void)
{
    g_autoptr(Game) game =
        game_new(ARMIES, OWN("{'name':'powder_kegs','max':9},{'name':'mood','type':'choice','"
                             "choices':['calm','sullen']},{'name':'dug_in','type':'flag'}"));
    g_autoptr(Game) other = game_new(ARMIES, "");
    g_assert_cmpint(ruleset_attribute(other->world->board->rules, ENTITY_UNIT, "mood"), ==, -1);
    game_rule(game, "set Alpha powder kegs 4");
    game_rule(game, "set Alpha mood sullen");
    game_rule(game, "set Alpha dug in yes");
    game_play(game, 1);
    g_assert_cmpint(game_number(game, "Alpha", "powder_kegs"), ==, 4);
    g_assert_cmpint(game_number(game, "Omega", "powder_kegs"), ==, 9);
    g_assert_cmpint(game_number(game, "Alpha", "mood"), ==, 1);
    g_assert_true(game_number(game, "Alpha", "dug_in"));
}

static void
test_turn_length(void)
{
    static const char *const cases[][4] = {
        {"'tables':{'turn_hours':240}", "15 June 1815", "25 June 1815", "5 July 1815"},
        {"'start':'1815-06-30T13:30','tables':{'turn_hours':4,'dawn':5,'dusk':20}",
         "30 June 1815, 13:30", "30 June 1815, 17:30", "1 July 1815, 05:00"},
        {"'tables':{'turn_hours':12}", "15 June 1815, 00:00", "15 June 1815, 12:00",
         "16 June 1815, 00:00"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = game_new(ARMIES, cases[i][0]);
        for (int turn = 1; turn <= 3; turn++) {
            g_assert_cmpstr(game->world->calendar.next_label, ==, cases[i][turn]);
            game_play(game, 1);
        }
    }
}

void
add_scenario_tests(void)
{
    g_test_add_func("/scenario/a-fault-is-named-with-its-place", test_faults);
    g_test_add_func("/scenario/own-attributes-are-seen-as-declared", test_who_sees_attributes);
    g_test_add_func("/scenario/the-umpire-sets-own-attributes", test_set);
    g_test_add_func("/scenario/turns-last-hours-or-days", test_turn_length);
}
