/* Scouting, victory, scenarios and wording. */
#include "tests/unit/normandy/setup.h"

#include "report/phrase.h"
#include "rules/normandy/normandy.h"
#include "rules/registry.h"

static void
test_a_contact_stays_until_its_hex_is(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "infantry", "0605", "") GERMAN("Kurt", "infantry", "0705", ""), "");
    allies(game, "Able march to Carentan");
    germans(game, "Kurt march to 1105");
    game_play(game, 2);
    g_assert_cmpint(contact_level(game, "allies", 7005), >, 0);
    allies(game, "Able march to 0605");
    game_play(game, 1);
    g_assert_cmpint(contact_level(game, "allies", 7005), ==, 0);
}

/* What the pieces at 0505 see of an enemy hex, on a given die. */
static int
seen_on(const char *units, const char *hex, int die)
{
    g_autoptr(Game) game = game_new(units, "");
    g_autofree char *place = g_strconcat("place Kurt at ", hex, NULL);
    game_rule(game, place);
    g_ptr_array_add(
        game->rulings,
        ruling_new(RULING_DIE, json_pack("{s:s, s:s+, s:i}", "purpose", "recon", "subject",
                                         "allies/0505/", hex, "value", die)));
    game_play(game, 1);
    return contact_level(game, "allies", game_find(game, "Kurt")->hex);
}

static void
test_what_each_roll_shows(void)
{
    const char *foot =
        ALLIED("Able", "mechanized", "0505", "") GERMAN("Kurt", "infantry", "2305", "");
    const char *tanks = ALLIED("Able", "armor", "0505", "") GERMAN("Kurt", "infantry", "2305", "");
    const char *both = ALLIED("Able", "armor", "0505", "") ALLIED("Baker", "infantry", "0505", "")
        GERMAN("Kurt", "infantry", "2305", "");
    g_assert_cmpint(seen_on(foot, "0805", 2), ==, SIGHT_PRESENCE);
    g_assert_cmpint(seen_on(foot, "0805", 3), ==, SIGHT_OUTLINE);
    g_assert_cmpint(seen_on(foot, "0805", 5), ==, SIGHT_NAMES);
    g_assert_cmpint(seen_on(foot, "0905", 6), ==, 0);
    g_assert_cmpint(seen_on(foot, "0502", 2), ==, 0); /* halted in a city */
    g_assert_cmpint(seen_on(foot, "0502", 3), ==, SIGHT_PRESENCE);
    g_assert_cmpint(seen_on(both, "0805", 1), ==, 0);
    g_assert_cmpint(seen_on(both, "0805", 2), ==, SIGHT_PRESENCE);
    g_assert_cmpint(seen_on(tanks, "0805", 3), ==, 0);
    g_assert_cmpint(seen_on(tanks, "0605", 1), ==, SIGHT_PRESENCE);
}

static void
test_objectives_count_by_date_and_the_score(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "armor", "0805", ""),
                 "'turns':3,'control':{'germans':['Avranches','Mortain']},'objectives':[{'place':'"
                 "Avranches','points':2,'by':'1944-08-01'},{'place':'Avranches','points':7},{'"
                 "place':'Mortain','points':3}]");
    game_play(game, 1);
    allies(game, "Able march to Avranches");
    game_play(game, 1);
    assert_told(game, "allies", "7 to us and 5 to the enemy");
    assert_told(game, "germans", "12 to us and 0 to the enemy");
    game_play(game, 1);
    g_assert_cmpstr(game->world->calendar.winner, ==, "allies");
    assert_told(game, "germans", "7 points to the Allies and 5 to the Germans");
}

static void
test_outright_victory_keeps_to_its_date(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "armor", "0805", "") GERMAN("Kurt", "armor", "0305", ""),
                 "'outright':[{'side':'allies','places':['Avranches'],'by':'1944-08-01'},{'side':'"
                 "germans','places':['Carentan','Cherbourg'],'count':1}]");
    game_play(game, 1);
    allies(game, "Able march to Avranches");
    game_play(game, 1);
    g_assert_false(game->world->calendar.over);
    germans(game, "Kurt march to Carentan");
    game_play(game, 1);
    g_assert_cmpstr(game->world->calendar.winner, ==, "germans");
}

static void
test_rulings_stand_as_made(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "infantry", "0505", "") ALLIED("Baker", "infantry", "0505", "")
                     ALLIED("Charlie", "infantry", "0505", ""),
                 "");
    game_rule(game, "set Able strength 50");
    game_rule(game, "set Able exhausted 2");
    game_rule(game, "set Baker strength 0");
    game_rule(game, "place Charlie at Mayenne");
    game_play(game, 1);
    assert_has(game, "Able", ATTR_STRENGTH, 50);
    assert_has(game, "Able", ATTR_EXHAUSTED, 2);
    assert_at(game, "Baker", "gone");
    g_assert_cmpstr(game_find(game, "Mayenne")->owner->id, ==, "allies");
}

static void
test_every_event_has_a_phrase(void)
{
    g_autoptr(Templates) templates = templates_open(NULL);
    g_autoptr(GError) error = NULL;
    wording_check(templates, (const Ruleset *const[]){&normandy_rules, NULL}, &error);
    g_assert_no_error(error);
    for (int i = 0; i < normandy_rules.event_count; i++)
        g_assert_null(normandy_rules.events[i].args[EVENT_MAX_ARGS].name);
}

static void
test_faults_in_a_scenario_are_named(void)
{
    static const char *const cases[][3] = {
        {ALLIED("Able", "mixed", "0505", ""), "", "only a contact"},
        {ALLIED("Able", "armor", "0505", ",'size':'corps'"), "", "(\"Able\").size"},
        {ALLIED("Able", "armor", "0505", ",'arrives':'soon'"), "", "must be a date"},
        {"", "'weather':['fog']", "weather[0]"},
        {"", "'objectives':[{'place':'Vire','points':1,'by':'1944-07-01'}]", "before the campaign"},
        {"", "'narrow_bridges':[{'edge':['0101','0201'],'capacity':1}]", "no road runs"},
        {"", "'outright':[{'side':'allies','places':['Vire'],'count':2}]", "outright[0].count"},
        {"", "'tables':{'rates':{'armor':{'good':17}}}", "tables.rates.armor.good"},
        {"", "'tables':{'results':[]}", "tables.results"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(game_read(game_scenario(cases[i][0], cases[i][1]), &error));
        assert_contains(error->message, cases[i][2]);
    }
}

static void
test_the_examples_are_orders_that_can_be(void)
{
    static const char *const scenarios[] = {"crossroads", "normandy-1944"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        g_autoptr(Game) game = game_checked(scenario_load(scenarios[i], NULL));
        g_autoptr(View) view = world_view(game->world, i == 0 ? "allies" : "germans");
        g_autoptr(GString) text = g_string_new(NULL);
        normandy_rules.view->examples(view, NULL, text);
        g_test_message("%s", text->str);
        (i == 0 ? allies : germans)(game, text->str);
        g_assert_cmpuint(game->queue->len, ==, 5);
    }
}

void
add_campaign_tests(void)
{
    g_test_add_func("/normandy/N21-a-contact-stays-until-its-hex-is-seen-empty",
                    test_a_contact_stays_until_its_hex_is);
    g_test_add_func("/normandy/N21-what-each-roll-shows", test_what_each_roll_shows);
    g_test_add_func("/normandy/N33-objectives-count-by-date-and-the-score-is-as-believed",
                    test_objectives_count_by_date_and_the_score);
    g_test_add_func("/normandy/N33-outright-victory-keeps-to-its-date",
                    test_outright_victory_keeps_to_its_date);
    g_test_add_func("/normandy/rulings-stand-as-made", test_rulings_stand_as_made);
    g_test_add_func("/normandy/every-event-has-a-phrase", test_every_event_has_a_phrase);
    g_test_add_func("/normandy/faults-in-a-scenario-are-named",
                    test_faults_in_a_scenario_are_named);
    g_test_add_func("/normandy/the-examples-are-orders-that-can-be-given",
                    test_the_examples_are_orders_that_can_be);
}
