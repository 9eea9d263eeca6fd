/* The rules, by the rows of the checklist in docs/rules/st-privat.md. */
#include "engine/dice.h"
#include "rules/stprivat/combat.h"
#include "rules/stprivat/march.h"
#include "tests/unit/stprivat/game.h"

#define HISTORY "st-privat-1870"
#define WHAT_IF "st-privat-what-if"
#define QUIET "'tables':{'options':{'tabletop':true}}"
#define EQ(found, expected) g_assert_cmpint(found, ==, expected)

static void
assert_in(const Game *game, const char *squares, const char *name)
{
    g_assert_true(game_has(game, name));
    g_assert_true(privat_in_squares(squares, game_unit(game, name)->hex));
}

static void
test_the_clock(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|Canrobert|", "");
    g_assert_cmpstr(game->world->calendar.next_label, ==, "14:00 to 14:30");
    game_play(game, 13);
    g_assert_cmpstr(game->world->calendar.next_label, ==, "20:30 to 21:00");
    g_assert_false(game->world->calendar.over);
    game_play(game, 1);
    g_assert_true(game->world->calendar.over);
}

static void
test_alternate_phases(void)
{
    g_autoptr(Game) game =
        game_new(HISTORY, "|Canrobert|", "'turns':28,'tables':{'options':{'alternate':true}}");
    g_assert_cmpstr(game->world->calendar.next_label, ==, "14:00, Prussians");
    game_play(game, 1);
    g_assert_cmpstr(game->world->calendar.next_label, ==, "14:30, French");
}

static void
test_commanders(void)
{
    g_autoptr(Game) game = game_new(HISTORY, NULL, "");
    EQ(game_get(game, "Crown Prince of Saxony", UNIT_QUALITY), QUALITY_EXCEPTIONAL);
    EQ(game_get(game, "Württemberg", UNIT_QUALITY), QUALITY_POOR);
    g_assert_true(game->world->rolls->len > 30);
    EACH (const Roll, roll, game->world->rolls)
        EQ(game_get(game, roll->subject, UNIT_QUALITY) == QUALITY_EXCEPTIONAL, roll->value >= 5);
}

static void
test_weapons(void)
{
    g_autoptr(Game) game =
        game_new(HISTORY, "|94th Ligne|Guard Fusiliers|Tixier Battery|Guard Battery A|", "");
    const Entity *french = game_put(game, "94th Ligne", 10001),
                 *prussian = game_put(game, "Guard Fusiliers", 10001);
    EQ(privat_fire(french, 10005), 7 * POINT);
    EQ(privat_fire(french, 10009), 7 * POINT / 2);
    EQ(privat_fire(french, 10010), 0);
    EQ(privat_fire(prussian, 10004), 9 * POINT);
    EQ(privat_fire(prussian, 10005), 0);
    EQ(privat_fire(game_put(game, "Guard Battery A", 10001), 10017), 3 * POINT);
    Entity *guns = game_put(game, "Tixier Battery", 10001);
    EQ(privat_fire(guns, 10017), 2 * POINT);
    entity_set(guns, UNIT_KIT, KIT_MITRAILLEUSE);
    EQ(privat_fire(guns, 10009), 5 * POINT);
    EQ(privat_fire(guns, 10010), 0);
    entity_set(guns, UNIT_STANDS, 1);
    EQ(privat_fire(guns, 10009), 5 * POINT / 2);
}

static void
test_lying_down(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|26th Ligne|", QUIET);
    EQ(privat_fire_effect(8, 10027, game_unit(game, "26th Ligne")), 8);
    EQ(privat_fire_effect(8, 22021, game_unit(game, "26th Ligne")), 16);
    g_assert_true(game_order(game, "french", "26th Ligne lie down"));
    game_play(game, 1);
    EQ(privat_fire_effect(8, 10027, game_unit(game, "26th Ligne")), 4);
}

static void
test_deployment(void)
{
    g_autoptr(Game) game = game_new(HISTORY, NULL, "");
    g_assert_cmpstr(board_place_at(game->world->board, game_unit(game, "9th Ligne")->hex)->name, ==,
                    "Roncourt");
    assert_in(game, "A3", "94th Ligne");
    assert_in(game, "D4-E5", "10th Ligne");
    assert_in(game, "E4-E5", "Lajaille Brigade");
    EQ(privat_inches(game->world->board, game_unit(game, "26th Ligne")->hex,
                     game_unit(game, "70th Ligne")->hex),
       6);
}

static void
test_arrivals(void)
{
    g_autoptr(Game) game = game_new(HISTORY, NULL, QUIET);
    assert_in(game, "A5", "Guard Fusiliers");
    game_play(game, 1);
    g_assert_false(game_has(game, "12th Jäger"));
    g_assert_true(game_order(game, "prussians", "12th Jäger enter at 0102"));
    g_assert_false(game_order(game, "prussians", "104th Infantry enter at 0110"));
    game_play(game, 1);
    EQ(game_unit(game, "12th Jäger")->hex, 1002);
    game_play(game, 3);
    assert_in(game, "A3-A6", "X Corps Battery A");
    EQ(game_get(game, "X Corps Battery A", UNIT_WEAR), WEAR_WORN);
    g_assert_false(game_has(game, "Wagon D"));
    game_play(game, 2);
    g_assert_true(game_has(game, "Wagon D"));
    g_assert_true(privat_inches(game->world->board, game_unit(game, "Wagon D")->hex,
                                game_unit(game, "Canrobert")->hex) <= 6);
    game_play(game, 1);
    assert_in(game, "B1-C1", "106th Infantry");
    assert_in(game, "D1-E1", "108th Infantry");
    g_assert_false(game_has(game, "Krug Brigade"));
    game_play(game, 1);
    assert_in(game, "C1-D1", "Krug Brigade");
}

static void
test_the_saxon_party(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|104th Infantry|105th Infantry|Guard Jäger|", QUIET);
    game_play(game, 2);
    g_assert_false(game_order(game, "prussians", "Guard Jäger exit"));
    g_assert_true(game_order(game, "prussians", "104th Infantry exit"));
    game_play(game, 5);
    g_assert_false(game_has(game, "104th Infantry"));
    game_play(game, 1);
    assert_in(game, "B1-C1", "104th Infantry");
    assert_in(game, "A1", "105th Infantry");
}

static void
test_wagons(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|Tixier Battery|Wagon A|", QUIET);
    entity_set(game_unit(game, "Tixier Battery"), UNIT_EMPTY, TRUE);
    EQ(privat_fire(game_unit(game, "Tixier Battery"), 15018), 6 * POINT);
    EQ(privat_fire(game_unit(game, "Tixier Battery"), 14018), 0);
    game_play(game, 1);
    g_assert_false(game_get(game, "Tixier Battery", UNIT_EMPTY));
    g_assert_false(game_has(game, "Wagon A"));
    game_play(game, 1);
    EQ(game_unit(game, "Tixier Battery")->hex, 17018);
    entity_set(game_unit(game, "Tixier Battery"), UNIT_EMPTY, TRUE);
    game_play(game, 2);
    g_assert_true(game_get(game, "Tixier Battery", UNIT_EMPTY));
}

static void
test_wagons_are_shot_last(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|Guard Fusiliers|Wagon A|Bruchard Brigade|", "");
    game_put(game, "Guard Fusiliers", 8001);
    game_put(game, "Wagon A", 8002);
    game_put(game, "Bruchard Brigade", 8004);
    game_die(game, "fire", "1400/0804", 3);
    game_die(game, "fire", "1430/0804", 3);
    game_play(game, 1);
    g_assert_true(game_has(game, "Wagon A"));
    g_assert_true(game_get(game, "Bruchard Brigade", UNIT_STANDS) < 4);
    game_put(game, "Bruchard Brigade", 30030);
    game_die(game, "fire", "1430/0802", 6);
    game_play(game, 1);
    g_assert_false(game_has(game, "Wagon A"));
}

static void
test_entrenchments(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|26th Ligne|", QUIET);
    entity_set(game_unit(game, "26th Ligne"), UNIT_TRENCH, TRUE);
    g_assert_true(game_order(game, "french", "26th Ligne move to 1424\n26th Ligne entrench"));
    game_play(game, 1);
    g_assert_true(game_get(game, "26th Ligne", UNIT_TRENCH));
    g_assert_true(game_order(game, "french",
                             "26th Ligne move to 1724\n26th Ligne face 1027\n26th Ligne entrench"));
    game_play(game, 1);
    EQ(privat_fire_effect(8, 10027, game_unit(game, "26th Ligne")), 4);
    g_assert_false(game_order(game, "french", "26th Ligne entrench"));
}

static void
test_the_army_commander(void)
{
    g_autoptr(Game) game =
        game_new(HISTORY, "|Frederick Charles|Württemberg|Guard Battery A|", QUIET);
    const Entity *guns = game_put(game, "Guard Battery A", 8010);
    game_put(game, "Württemberg", 8010);
    EQ(privat_needs(guns), 2);
    game_put(game, "Frederick Charles", 8011);
    EQ(privat_needs(guns), 1);
}

static void
test_off_table_fire(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|Guard Fusiliers|", "");
    entity_set(game_put(game, "Guard Fusiliers", 12030), UNIT_FACING, DIRECTION_NE);
    game_die(game, "off-table-battery", "1400", 1);
    game_die(game, "off-table-rifles", "1400", 5);
    game_play(game, 1);
    EQ(game_told(game, "french", "fired", "points"), 7);
    game_put(game, "Guard Fusiliers", 6029);
    game_die(game, "off-table-battery", "1430", 3);
    game_play(game, 1);
    EQ(game_told(game, "french", "fired", "points"), 2);
}

static void
test_a_tether(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|26th Ligne|", QUIET);
    entity_set(game_unit(game, "26th Ligne"), UNIT_TETHER, 8);
    g_assert_true(game_order(game, "french", "26th Ligne move to 0124"));
    game_play(game, 3);
    EQ(hex_column(game_unit(game, "26th Ligne")->hex), 12);
}

static void
test_the_brigade_committed(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|3rd Grenadier Guards|", QUIET);
    g_assert_true(game_order(game, "prussians", "commit the brigade"));
    game_play(game, 1);
    assert_in(game, "A5", "3rd Grenadier Guards");
    EQ(game_get(game, "prussians", SIDE_EARNED), 0);
    g_assert_false(game_order(game, "prussians", "diversion at 1700"));
}

static void
test_the_diversion(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|3rd Grenadier Guards|Guard Fusiliers|", "");
    g_assert_false(game_order(game, "prussians", "diversion at 1500"));
    g_assert_true(game_order(game, "prussians", "diversion at 1630"));
    game_play(game, 5);
    EQ(game_get(game, "prussians", SIDE_EARNED), 2);
    g_assert_false(game_has(game, "3rd Grenadier Guards"));
    game_put(game, "Guard Fusiliers", 13030);
    for (int turn = 6; turn <= 8; turn++) {
        game_play(game, 1);
        EQ(game_told(game, "french", "fired", "points") > 0, turn == 8);
    }
}

static void
test_an_untroubled_day(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|94th Ligne|25th Ligne|9th Ligne|", QUIET);
    game_play(game, 14);
    EQ(game_get(game, "french", SIDE_POINTS), 66);
    g_assert_cmpstr(game->world->calendar.winner, ==, "french");
}

static void
test_results_from_a_table(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|94th Ligne|Tixier Battery|Guard Fusiliers|", QUIET);
    game_rule(game, "set 94th Ligne stands 1");
    game_rule(game, "place 94th Ligne at 3030");
    game_rule(game, "remove Tixier Battery");
    game_rule(game, "place Guard Fusiliers at Ste-Marie");
    game_play(game, 1);
    EQ(game_get(game, "prussians", SIDE_POINTS), 5 + 2 + 1);
    game_put(game, "Guard Fusiliers", 10025);
    game_play(game, 13);
    EQ(game_get(game, "french", SIDE_EARNED), 1);
}

static void
test_french_reserves(void)
{
    g_autoptr(Game) game = game_new(WHAT_IF, NULL, QUIET);
    game_die(game, "reserves", "french", 9);
    game_play(game, 1);
    g_assert_false(game_has(game, "Bourbaki"));
    game_die(game, "reserves", "french", 9);
    game_play(game, 1);
    assert_in(game, "D5", "Bourbaki");
    g_assert_false(game_has(game, "1st Voltigeurs"));
    game_play(game, 2);
    g_assert_true(game_has(game, "Murat Brigade"));
    g_assert_false(game_has(game, "Canu"));
    game_play(game, 1);
    entity_set(game_unit(game, "Tixier Battery"), UNIT_EMPTY, TRUE);
    game_play(game, 1);
    g_assert_false(game_get(game, "Tixier Battery", UNIT_EMPTY));
    g_assert_true(game_has(game, "Wagon A"));
}

static void
test_reserves_early(void)
{
    g_autoptr(Game) game =
        game_new(WHAT_IF, "|Guard Zouaves|1st Voltigeurs|Murat Brigade|Canu|", QUIET);
    g_assert_true(game_order(game, "french", "reserves early rolls 3"));
    game_die(game, "early", "1", 4);
    game_die(game, "early", "2", 5);
    game_die(game, "early", "3", 2);
    game_play(game, 1);
    EQ(game_get(game, "prussians", SIDE_EARNED), 7);
    EQ(hex_row(game_unit(game, "Guard Zouaves")->hex), 22);
    EQ(hex_row(game_unit(game, "1st Voltigeurs")->hex), 26);
    EQ(hex_row(game_unit(game, "Murat Brigade")->hex), 30);
    assert_in(game, "D5", "Canu");
}

static void
test_prussian_reserves(void)
{
    g_autoptr(Game) game = game_new(
        WHAT_IF, "|94th Ligne|Voigts-Rhetz|17th Infantry|16th Infantry|Barby Brigade|Guard Uhlans|",
        QUIET);
    g_assert_true(game_order(game, "french", "reserves early"));
    game_play(game, 1);
    for (int attempt = 1; attempt <= 3; attempt++) {
        g_assert_false(game_has(game, "Voigts-Rhetz") || game_has(game, "Guard Uhlans"));
        game_die(game, "reserves", "corps", 8);
        game_die(game, "reserves", "cavalry", 6);
        game_die(game, "reserves", "guard-cavalry", 6);
        game_play(game, 1);
    }
    assert_in(game, "A3-A5", "Guard Uhlans");
    g_assert_true(privat_enemy_range(game_unit(game, "Guard Uhlans"),
                                     game_unit(game, "Guard Uhlans")->hex) > 12);
    g_assert_false(game_has(game, "Barby Brigade") || game_has(game, "17th Infantry"));
    game_play(game, 1);
    EQ(game_get(game, "17th Infantry", UNIT_FORM), FORM_COLUMN);
    g_assert_false(game_has(game, "16th Infantry"));
    game_play(game, 1);
    g_assert_true(game_has(game, "16th Infantry"));
}

static void
test_what_if_points(void)
{
    g_autoptr(Game) game = game_new(WHAT_IF, "|Guard Fusiliers|", QUIET);
    game_put(game, "Guard Fusiliers", 17020);
    game_play(game, 1);
    game_put(game, "Guard Fusiliers", 27026);
    game_play(game, 1);
    EQ(game_get(game, "prussians", SIDE_POINTS), 25);
    game_put(game, "Guard Fusiliers", 20009);
    game_play(game, 1);
    EQ(game_get(game, "prussians", SIDE_POINTS), 40);
}

static void
test_a_charge_by_the_dice(void)
{
    g_autoptr(Game) game =
        game_new(HISTORY, "|94th Ligne|Guard Fusiliers|", "'tables':{'fire':{'divisor':999}}");
    game_put(game, "Guard Fusiliers", 5019);
    g_assert_true(game_order(game, "prussians", "Guard Fusiliers charge Ste-Marie at 1430"));
    game_play(game, 1);
    EQ(game_unit(game, "Guard Fusiliers")->hex, 5019);
    game_die(game, "charge", "1430/0516/attacker", 6);
    game_die(game, "charge", "1430/0516/defender", 1);
    game_play(game, 1);
    EQ(game_unit(game, "Guard Fusiliers")->hex, 5016);
    EQ(game_get(game, "94th Ligne", UNIT_STANDS), 5);
    EQ(privat_inches(game->world->board, game_unit(game, "94th Ligne")->hex, 5016), 6);
    EQ(privat_chance(3, 3), 42);
}

static void
test_a_charge_by_the_umpire(void)
{
    g_autoptr(Game) game =
        game_new(HISTORY, "|94th Ligne|Guard Fusiliers|", "'tables':{'fire':{'divisor':999}}");
    game_put(game, "Guard Fusiliers", 5019);
    g_assert_true(game_order(game, "prussians", "Guard Fusiliers charge Ste-Marie"));
    game_rule(game, "battle at Ste-Marie: defender wins, attacker loses 4, retreat to St Ail");
    game_play(game, 1);
    EQ(game_unit(game, "Guard Fusiliers")->hex, 3022);
    EQ(game_get(game, "Guard Fusiliers", UNIT_STANDS), 5);
}

static void
test_a_division_and_one_of_its_regiments(void)
{
    g_autoptr(Game) game = game_new(HISTORY, "|75th Ligne|91st Ligne|", QUIET);
    g_assert_true(game_order(game, "french", "91st Ligne hold\n3rd Division move to 1901"));
    game_play(game, 4);
    EQ(game_unit(game, "75th Ligne")->hex, 19001);
    EQ(game_unit(game, "91st Ligne")->hex, 17016);
    EQ(game->queue->len, 0);
}

static void
test_the_whole_field(void)
{
    g_autoptr(Game) game = game_new("gravelotte-1870", NULL, QUIET);
    assert_in(game, "D6-E6", "57th Ligne");
    EQ(game_get(game, "57th Ligne", UNIT_TETHER), 8);
    assert_in(game, "D13-F14", "32nd Ligne");
    EQ(privat_fire_effect(8, 15077, game_unit(game, "32nd Ligne")), 4);
    EQ(game_get(game, "Vergé Mitrailleuse", UNIT_WEAR), WEAR_WORN);
    assert_in(game, "A16-E16", "39th Infantry");
    assert_in(game, "A11-B13", "Steinmetz");
    assert_in(game, "B7-B8", "IX Corps Battery G");
    game_play(game, 2);
    assert_in(game, "A11", "Baumgarth Brigade");
    g_assert_false(game_has(game, "11th Infantry"));
    game_play(game, 3);
    assert_in(game, "A9", "11th Infantry");
    assert_in(game, "A8-A9", "III Corps Battery A");
    assert_in(game, "A6", "3rd Grenadier Guards");
    EQ(game_get(game, "french", SIDE_POINTS), 10 * 5 + 20);
    game_put(game, "11th Infantry", 33076);
    game_play(game, 1);
    EQ(game_get(game, "prussians", SIDE_POINTS), 2 * 5 + 10 + 20);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/st-privat/P1-the-clock", test_the_clock);
    g_test_add_func("/st-privat/P1-alternate-phases", test_alternate_phases);
    g_test_add_func("/st-privat/P2-commanders", test_commanders);
    g_test_add_func("/st-privat/P3-weapons", test_weapons);
    g_test_add_func("/st-privat/P5-lying-down", test_lying_down);
    g_test_add_func("/st-privat/P6-deployment", test_deployment);
    g_test_add_func("/st-privat/P9-P10-P18-P24-arrivals", test_arrivals);
    g_test_add_func("/st-privat/P11-the-saxon-party", test_the_saxon_party);
    g_test_add_func("/st-privat/P14-wagons", test_wagons);
    g_test_add_func("/st-privat/P15-wagons-are-shot-last", test_wagons_are_shot_last);
    g_test_add_func("/st-privat/P16-entrenchments", test_entrenchments);
    g_test_add_func("/st-privat/P17-the-army-commander", test_the_army_commander);
    g_test_add_func("/st-privat/P19-P20-off-table-fire", test_off_table_fire);
    g_test_add_func("/st-privat/P21-a-tether", test_a_tether);
    g_test_add_func("/st-privat/P22-the-brigade-committed", test_the_brigade_committed);
    g_test_add_func("/st-privat/P22-P23-the-diversion", test_the_diversion);
    g_test_add_func("/st-privat/P25-P26-an-untroubled-day", test_an_untroubled_day);
    g_test_add_func("/st-privat/P24-P26-results-from-a-table", test_results_from_a_table);
    g_test_add_func("/st-privat/P27-P29-french-reserves", test_french_reserves);
    g_test_add_func("/st-privat/P28-reserves-early", test_reserves_early);
    g_test_add_func("/st-privat/P30-P31-prussian-reserves", test_prussian_reserves);
    g_test_add_func("/st-privat/P32-what-if-points", test_what_if_points);
    g_test_add_func("/st-privat/a-charge-by-the-dice", test_a_charge_by_the_dice);
    g_test_add_func("/st-privat/a-charge-by-the-umpire", test_a_charge_by_the_umpire);
    g_test_add_func("/st-privat/a-division-and-one-of-its-regiments",
                    test_a_division_and_one_of_its_regiments);
    g_test_add_func("/st-privat/P7-P8-P12-P35-the-whole-field", test_the_whole_field);
    return g_test_run();
}
