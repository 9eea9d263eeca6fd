/* Supply, pontoons, replacements and arrivals. */
#include "tests/unit/normandy/setup.h"

#include "rules/normandy/ground.h"

static void
test_a_port_feeds_two_corps_and_the(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "infantry", "0509", IN("VII Corps"))
                                        ALLIED("Baker", "infantry", "0609", IN("VIII Corps"))
                                            ALLIED("Charlie", "infantry", "0709", "")
                                                GERMAN("Kurt", "infantry", "0305", ""),
                                    "");
    game_play(game, 1);
    assert_has(game, "Baker", ATTR_UNSUPPLIED, 0);
    assert_has(game, "Charlie", ATTR_UNSUPPLIED, 1);
    assert_told(game, "allies", "cannot feed so many");
    allies(game, "Baker march to Granville");
    game_play(game, 1);
    assert_has(game, "Charlie", ATTR_UNSUPPLIED, 0);
}

static void
test_a_fortress_is_a_source_and_an(void)
{
    g_autoptr(Game) game = game_new(
        ALLIED("Able", "infantry", "0609", "") GERMAN("Kurt", "infantry", "0305", "")
            GERMAN("Ludwig", "infantry", "0102", ""),
        "'control':{'allies':['Granville'],'germans':['Cherbourg']},'germans':{'depots':[]}");
    game_play(game, 1);
    assert_has(game, "Able", ATTR_UNSUPPLIED, 1);
    assert_has(game, "Ludwig", ATTR_UNSUPPLIED, 0);
}

static void
test_a_cut_line_is_found_and_slows(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "armor", "1005", "") GERMAN("Kurt", "infantry", "0405", ""), "");
    game_play(game, 1);
    assert_told(game, "allies", "cut the line at 0405");
    g_assert_cmpint(contact_level(game, "allies", 4005), ==, SIGHT_PRESENCE);
    game_play(game, 2);
    allies(game, "Able march to Mayenne");
    germans(game, "Kurt march to 0404");
    game_play(game, 1);
    assert_at(game, "Able", "1305");
    assert_has(game, "Able", ATTR_UNSUPPLIED, 0);
}

static void
test_only_the_first_hex_may_be_off(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "infantry", "0806", "") ALLIED("Baker", "infantry", "0807", "")
                     GERMAN("Kurt", "infantry", "0305", STRENGTH(49)),
                 "");
    game_play(game, 1);
    assert_has(game, "Able", ATTR_UNSUPPLIED, 0);
    assert_has(game, "Baker", ATTR_UNSUPPLIED, 1);
}

static void
test_a_pontoon_bridge_is_laid_and_taken(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "infantry", "1106", IN("VII Corps"))
                                        ALLIED("Baker", "armor", "1106", IN("VIII Corps")),
                                    "");
    assert_has(game, "Able", ATTR_PONTOONS, 1);
    assert_refused(game, "allies", "Baker build a bridge to 1206", "no pontoon train");
    assert_refused(game, "allies", "Able build a bridge to 1107", "not just across a river");
    allies(game, "Able build a bridge to 1206");
    game_play(game, 1);
    allies(game, "Baker march to 1206");
    game_play(game, 1);
    assert_at(game, "Baker", "1206");
    allies(game, "Able take up the bridge");
    game_play(game, 1);
    assert_has(game, "Able", ATTR_PONTOONS, 1);
    g_assert_null(pontoon_at(game_find(game, "Allies"), 11006, HEX_NONE));
    allies(game, "Able hand over the pontoon train to Baker");
    game_play(game, 1);
    assert_told(game, "allies", "not in the same hex or the next");
}

static void
test_a_bridge_found_alone_is_captured(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "infantry", "1106", IN("VII Corps"))
                                        GERMAN("Kurt", "armor", "1306", ""),
                                    "");
    allies(game, "Able build a bridge to 1206");
    game_play(game, 1);
    allies(game, "Able march to 1105");
    game_play(game, 1);
    assert_told(game, "allies", "No division guards");
    germans(game, "Kurt march to 1206");
    game_play(game, 1);
    assert_has(game, "Kurt", ATTR_PONTOONS, 1);
    assert_told(game, "allies", "captured our pontoon train");
}

static void
test_a_train_is_handed_over_and_lost(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "infantry", "0505", IN("VII Corps"))
                     ALLIED("Baker", "infantry", "0605", "") GERMAN("Kurt", "infantry", "0705", ""),
                 "");
    allies(game, "Able hand over the pontoon train to Baker");
    germans(game, "Kurt attack 0605");
    game_throw(game, "0605", 66);
    game_play(game, 1);
    assert_has(game, "Able", ATTR_PONTOONS, 0);
    assert_has(game, "Kurt", ATTR_PONTOONS, 1);
}

static void
test_replacements_reach_the_supplied(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "infantry", "0505", STRENGTH(50))
                     ALLIED("Baker", "infantry", "0505", STRENGTH(50) ",'replacements':5")
                         ALLIED("Charlie", "infantry", "0807", STRENGTH(50))
                             ALLIED("Dog", "infantry", "0505", STRENGTH(99)),
                 "'allies':{'replacements':10}");
    game_play(game, 4);
    assert_has(game, "Able", ATTR_STRENGTH, 54);
    assert_has(game, "Baker", ATTR_STRENGTH, 52);
    assert_has(game, "Charlie", ATTR_STRENGTH, 50);
    assert_has(game, "Dog", ATTR_STRENGTH, 100);
}

static void
test_a_reinforcement_comes_about_its_date_and(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "infantry", "0505", "")
                     GERMAN("Kurt", "infantry", "0505", ",'arrives':'1944-08-05'"),
                 "");
    assert_refused(game, "germans", "Kurt hold", "has not arrived");
    int due = entity_get(game_find(game, "Kurt"), ATTR_DUE);
    g_assert_cmpint(ABS(due - 5), <=, 2);
    game_play(game, due - 1);
    g_assert_cmpint(game_find(game, "Kurt")->presence, ==, PRESENCE_WAITING);
    game_play(game, 1);
    assert_told(game, "germans", "Kurt arrived at Le Mans (2405), since the enemy holds Coutances");
    assert_not_told(game, "allies", "Kurt");
}

void
add_supply_tests(void)
{
    g_test_add_func("/normandy/N17-a-port-feeds-two-corps-and-the-nearest-first",
                    test_a_port_feeds_two_corps_and_the);
    g_test_add_func("/normandy/N17-a-fortress-is-a-source-and-an-empty-port-is-not",
                    test_a_fortress_is_a_source_and_an);
    g_test_add_func("/normandy/N18-a-cut-line-is-found-and-slows-armour",
                    test_a_cut_line_is_found_and_slows);
    g_test_add_func("/normandy/N18-only-the-first-hex-may-be-off-the-road",
                    test_only_the_first_hex_may_be_off);
    g_test_add_func("/normandy/N19-a-pontoon-bridge-is-laid-and-taken-up",
                    test_a_pontoon_bridge_is_laid_and_taken);
    g_test_add_func("/normandy/N19-a-bridge-found-alone-is-captured",
                    test_a_bridge_found_alone_is_captured);
    g_test_add_func("/normandy/N19-a-train-is-handed-over-and-lost-with-a-battle",
                    test_a_train_is_handed_over_and_lost);
    g_test_add_func("/normandy/N22-replacements-reach-the-supplied",
                    test_replacements_reach_the_supplied);
    g_test_add_func("/normandy/N22-a-reinforcement-comes-about-its-date-and-unheard-of",
                    test_a_reinforcement_comes_about_its_date_and);
}
