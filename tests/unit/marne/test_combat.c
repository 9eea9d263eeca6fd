#include "tests/unit/marne/setup.h"

/* Everyone is in command of these two, unless a river is in the way. */
#define STAFFS "a Foch 0101 hq 'range':12; g Kluck 0108 hq 'range':12;"
#define DUEL STAFFS "a Foot 0505 4; g Quast 0506 4"

/* Checks both totals, and what is added to the die, when all the Allies attack a hex. */
static void
assert_balance(const char *units, const char *hex, int attack, int defence, int modifier)
{
    g_autoptr(Game) game = game_new(units, "");
    g_autofree char *order = g_strconcat("Sixth Army attack ", hex, NULL);
    game_dice(game, hex, 1, 1, 3);
    allies_play(game, order);
    g_assert_cmpint(game_told(game, NULL, "battle", "attack"), ==, attack);
    g_assert_cmpint(game_told(game, NULL, "battle", "defence"), ==, defence);
    g_assert_cmpint(game_told(game, NULL, "battle", "row"), ==, 3 + modifier);
}

/* The position after an attack on 0506 with that die, and no bombardment. */
static Game *
fight(const char *units, int die, const char *orders)
{
    Game *game = game_new(units, "");
    game_dice(game, "0506", 1, 1, die);
    allies_play(game, orders);
    return game;
}

static void
test_m26_who_may_attack(void)
{
    g_autoptr(Game) game = game_new("a Foot 1002 4; g Quast 1102 4; a Far 0501 4", "");
    allies_play(game, "Foot attack 1102\nFar attack 1102");
    g_assert_null(game_event(game, NULL, "battle"));
    assert_lapsed(game, "unbridged");
    g_autoptr(Game) shy = fight(DUEL, 6, "Foot attack 0506 needing 1");
    g_assert_null(game_event(shy, NULL, "battle"));
    g_autoptr(Game) bold =
        fight(STAFFS "a Foot 0505 4; g Quast 0506 6", 6, "Foot attack 0506 risking 2");
    g_assert_nonnull(game_event(bold, NULL, "battle"));
    g_autoptr(Game) once = fight(DUEL "; g Small 0504 d", 3, "Foot attack 0504\nFoot attack 0506");
    g_assert_cmpuint(once->world->rolls->len, ==, 3 + 1); /* one combat, and the weather */
}

static void
test_m26_those_who_retreat_add_nothing(void)
{
    g_autoptr(Game) game = game_new("g Quast 1105 4; g Small 1105 d; a Next 1206 6", "");
    g_autoptr(GPtrArray) routed = g_ptr_array_new();
    g_ptr_array_add(routed, game_find(game, "Quast"));
    g_auto(Assault) assault = {.hex = hex_at(11, 5), .units = g_ptr_array_new()};
    g_ptr_array_add(assault.units, game_find(game, "Next"));
    Balance balance;
    g_assert_null(marne_weigh(&assault, routed, &balance));
    g_assert_cmpint(balance.defence, ==, 2);
    g_ptr_array_add(routed, game_find(game, "Small"));
    g_assert_nonnull(strstr(marne_weigh(&assault, routed, &balance), "attacked already"));
}

static void
test_m27_cover(void)
{
    assert_balance(STAFFS "a Foot 0709 4; g Quast 0710 4; g Small 0710 d", "0710", 4, 10, 0);
    assert_balance(STAFFS "a Foot 0401 4; g Quast 0402 4", "0402", 4, 6, 0);
    assert_balance(STAFFS "a Foot 0509 4; g Quast 0510 4", "0510", 4, 6, 0);
    assert_balance(STAFFS "a Foot 0511 4; g Quast 0510 4", "0510", 4, 4, 0);
    assert_balance(STAFFS "a Foot 0701 4; g Quast 0702 c", "0702", 4, 2, 0);
    assert_balance("a Foot 1912 c; g Quast 1911 c", "1911", 2, 4, 0);
    assert_balance("a Foot 1909 c; g Quast 1910 c", "1910", 2, 4, 0);
}

static void
test_m28_bridges(void)
{
    assert_balance(STAFFS "a Foot 1005 4; a Small 1005 d; g Quast 1105 c", "1105", 4, 2, 0);
    assert_balance("a Foot 1505 c; g Quast 1605 c", "1605", 2, 2, 0);
}

static void
test_m29_reserves(void)
{
    g_autoptr(Game) game = game_new(DUEL "; a Small 0505 d", "");
    game_order(game, "germans", "Quast defend using reserves keeping 1");
    for (int turn = 1; turn <= 2; turn++) {
        game_rule(game, "battle at 0506: draw");
        allies_play(game, "Foot attack 0506 using reserves\nSmall attack 0506 using reserves");
        g_assert_cmpint(game_told(game, NULL, "battle", "attack"), ==, 8);
        g_assert_cmpint(game_told(game, NULL, "battle", "defence"), ==, turn == 1 ? 6 : 4);
        assert_points(game, "allies", 4 - turn);
        assert_points(game, "germans", 1);
    }
}

static void
test_m30_headquarters(void)
{
    assert_balance(
        "a Foch 0505 hq; n Other 0505 hq; a Foot 0505 4; g Kluck 0506 hq; g Quast 0506 4", "0506",
        5, 5, 0);
    g_autoptr(Game) lone = fight("a Foot 0505 4; g Kluck 0506 hq; g Quast 0508 4", 1,
                                 "Foot attack 0506 breaking through to 0606");
    assert_at(lone, "Kluck", "gone");
    assert_at(lone, "Foot", "0506");
    g_assert_true(entity_get(game_find(lone, "Quast"), ATTR_ADRIFT));
    g_autoptr(Game) broken = fight("a Foch 0504 hq; a Foot 0505 6; g Kluck 0506 hq; g Quast 0506 d",
                                   6, "Foot attack 0506");
    assert_at(broken, "Kluck", "gone");
    assert_at(broken, "Quast", "broken");
}

static void
test_m31_bombardment(void)
{
    g_autoptr(Game) game = game_new(DUEL, "");
    const int expected[6][6] = {{0, 0, 0, -1, -1, -1}, {0, 0, 0, -1, -1, -1}, {0, 0, 0, -1, -1, -1},
                                {0, 0, 0, -1, -1, -1}, {1, 1, 1, 0, 0, 0},    {1, 1, 1, 0, 0, 0}};
    for (int i = 0; i < 36; i++)
        g_assert_cmpint(marne_bombardment(tables_of(game->world->board), i / 6 + 1, i % 6 + 1), ==,
                        expected[i / 6][i % 6]);
}

static void
test_m32_out_of_command(void)
{
    assert_balance("g Kluck 0508 hq; a Foot 0505 4; g Quast 0506 4", "0506", 4, 4, -1);
    assert_balance("a Foch 0503 hq; a Foot 0505 4; g Quast 0506 4", "0506", 4, 4, 1);
}

static void
test_m33_envelopment(void)
{
    assert_balance(DUEL "; a Side 0606 4", "0506", 8, 4, 0);
    assert_balance(DUEL "; a Side 0607 4", "0506", 8, 4, 1);
}

static void
test_m34_every_cell(void)
{
    const char *const printed[] = {"AB AB AB AB AR2 AR1 NR",   "AB AB AB AR2 AR1 NR NR",
                                   "AB AB AR2 AR1 NR NR DR1",  "AB AR2 AR1 NR NR DR1 DR2",
                                   "AR2 AR1 NR NR DR1 DR2 DB", "AR1 NR NR DR1 DR1 DB DB",
                                   "NR NR DR1 DR2 DB DB DB",   "NR DR1 DR2 DB DB DB DB"};
    const int bounds[7][2] = {{-20, -9}, {-8, -5}, {-4, -1}, {0, 0}, {1, 4}, {5, 8}, {9, 20}};
    g_autoptr(Game) game = game_new(DUEL, "");
    for (int die = -1; die <= 9; die++) {
        g_auto(GStrv) cells = g_strsplit(printed[CLAMP(die, 0, 7)], " ", -1);
        for (int column = 0; column < 7; column++) {
            for (int by = bounds[column][0]; by <= bounds[column][1]; by++)
                g_assert_cmpstr(
                    marne_result_names[marne_result(tables_of(game->world->board), by, die)], ==,
                    cells[column]);
        }
    }
}

static void
test_m35_retreats(void)
{
    const char *const ends[6][2] = {{"0503", "0506"}, {"0504", "0506"}, {"0505", "0506"},
                                    {"0505", "0506"}, {"0506", "0507"}, {"0506", "0508"}};
    for (int die = 1; die <= 6; die++) {
        g_autoptr(Game) game = fight(DUEL, die, "Foot attack 0506");
        assert_at(game, "Foot", ends[die - 1][0]);
        assert_at(game, "Quast", ends[die - 1][1]);
    }
    g_autoptr(Game) trapped = fight(DUEL "; a Left 0408 d; a Right 0608 d", 5, "Foot attack 0506");
    assert_at(trapped, "Quast", "broken");
    g_autoptr(Game) told = game_new(DUEL, "");
    game_order(told, "germans", "Quast defend retreating to 0908");
    game_dice(told, "0506", 1, 1, 5);
    allies_play(told, "Foot attack 0506");
    assert_at(told, "Quast", "0607");
}

static void
test_m35_the_edge_of_the_map_breaks(void)
{
    g_autoptr(Game) game = game_new(STAFFS "a Foot 0502 4; g Quast 0501 4", "");
    game_dice(game, "0501", 1, 1, 6);
    allies_play(game, "Foot attack 0501");
    assert_at(game, "Quast", "broken");
}

static void
test_m36_one_hex_advances(void)
{
    g_autoptr(Game) strongest = fight(DUEL "; a Small 0606 d", 5, "Sixth Army attack 0506");
    assert_at(strongest, "Foot", "0506");
    assert_at(strongest, "Small", "0606");
    g_autoptr(Game) chosen =
        fight(DUEL "; a Small 0606 d", 5, "Foot attack 0506\nSmall attack 0506 leading");
    assert_at(chosen, "Small", "0506");
    assert_at(chosen, "Foot", "0505");
}

static void
test_m37_broken_and_breakthrough(void)
{
    g_autoptr(Game) through = fight(STAFFS "a Foot 0505 6; g Quast 0506 4; g Flank 0608 4", 6,
                                    "Foot attack 0506 breaking through to 0512");
    assert_at(through, "Quast", "broken");
    assert_at(through, "Foot", "0509");
    g_autoptr(Game) failed = fight(STAFFS "a Foot 0505 4; g Quast 0506 6", 1, "Foot attack 0506");
    assert_at(failed, "Foot", "broken");
    assert_at(failed, "Quast", "0506");
    g_assert_false(game_accepts(failed, "allies", "Foot to 0101"));
}

static void
test_example_1(void)
{
    g_autoptr(Game) game = game_on_the_marne(
        "a Foch 1509 hq; a Duboise 1508 6; a Eydoux 1408 4; g Einem 1407 4; g Bulow 1106 hq", "");
    game_dice(game, "1407", 1, 5, 6);
    allies_play(game, "Duboise to 1408 stacking\nDuboise attack 1407 breaking through to "
                      "1206\nEydoux attack 1407");
    g_assert_cmpint(game_told(game, NULL, "battle", "attack") -
                        game_told(game, NULL, "battle", "defence"),
                    ==, 6);
    g_assert_cmpint(game_told(game, NULL, "battle", "row"), ==, 5);
    assert_at(game, "Einem", "broken");
    assert_at(game, "Duboise", "1206");
    assert_at(game, "Eydoux", "1206");
}

static void
test_example_2(void)
{
    g_autoptr(Game) game =
        game_on_the_marne("b French 0610 hq; b Haig 0709 4; b Pulteney 0709 4; b Dorrien 0608 4; g "
                          "Quast 0708 6; g Linsingen 0607 6; g Kluck 0807 hq",
                          "");
    game_dice(game, "0708", 1, 1, 5);
    game_dice(game, "0607", 5, 3, 3);
    allies_play(game, "Haig build a pontoon\nHaig attack 0708 using reserves\nPulteney attack "
                      "0708\nDorrien attack 0607");
    g_autoptr(GString) told = g_string_new(NULL);
    EACH (const Event, event, game->world->events) {
        if (event->type == &marne_events[EV_BATTLE] && g_str_equal(event->side, "allies"))
            g_string_append_printf(told, "%d-%d row %d %s; ",
                                   (int)json_integer_value(json_object_get(event->args, "attack")),
                                   (int)json_integer_value(json_object_get(event->args, "defence")),
                                   (int)json_integer_value(json_object_get(event->args, "row")),
                                   json_string_value(json_object_get(event->args, "result")));
    }
    g_assert_cmpstr(told->str, ==, "8-6 row 5 DR1; 3-6 row 4 NR; ");
    assert_at(game, "Quast", "0707");
    assert_at(game, "Haig", "0708");
    assert_at(game, "Pulteney", "0708");
    assert_at(game, "Dorrien", "0608");
    assert_at(game, "Linsingen", "0607");
}

static void
test_the_umpire_decides(void)
{
    g_autoptr(Game) game = game_new(DUEL, "");
    game_dice(game, "0506", 1, 1, 1);
    game_rule(game, "battle at 0506: attacker wins, retreat to 0808");
    allies_play(game, "Foot attack 0506");
    assert_at(game, "Quast", "0808");
    assert_at(game, "Foot", "0506");
    g_autoptr(Game) lost = game_new(DUEL, "");
    game_rule(lost, "battle at 0506: defender loses 1");
    allies_play(lost, "Foot attack 0506");
    assert_at(lost, "Quast", "broken");
}

static void
test_odds_count_every_throw_after_the_moves(void)
{
    g_autoptr(Game) game = game_new(STAFFS "a Foot 0503 4; g Quast 0506 4", "");
    game_order(game, "allies", "Foot to 0505\nFoot attack 0506");
    g_autoptr(View) view = world_view(game->world, "allies");
    g_autoptr(GPtrArray) events = events_new();
    g_assert_false(
        view->board->rules->view->odds(view, game->queue, game->queue->pdata[0], events));
    g_assert_true(view->board->rules->view->odds(view, game->queue, game->queue->pdata[1], events));
    json_t *args = ((Event *)events->pdata[0])->args;
    /* The guns give -1 in 2 throws of 6 and +1 in 1, so (2 * 1 + 3 * 2 + 1 * 3) / 36 win. */
    g_assert_cmpint(json_integer_value(json_object_get(args, "win")), ==, 31);
    g_assert_cmpint(json_integer_value(json_object_get(args, "rout")), ==, 3);
    g_assert_cmpint(json_integer_value(json_object_get(args, "ruin")), ==, 6);
}

void
add_combat_tests(void)
{
    g_test_add_func("/combat/M26-who-may-attack", test_m26_who_may_attack);
    g_test_add_func("/combat/M26-those-who-retreat-add-nothing",
                    test_m26_those_who_retreat_add_nothing);
    g_test_add_func("/combat/M27-cover", test_m27_cover);
    g_test_add_func("/combat/M28-bridges", test_m28_bridges);
    g_test_add_func("/combat/M29-reserves", test_m29_reserves);
    g_test_add_func("/combat/M30-headquarters", test_m30_headquarters);
    g_test_add_func("/combat/M31-bombardment", test_m31_bombardment);
    g_test_add_func("/combat/M32-out-of-command", test_m32_out_of_command);
    g_test_add_func("/combat/M33-envelopment", test_m33_envelopment);
    g_test_add_func("/combat/M34-every-cell", test_m34_every_cell);
    g_test_add_func("/combat/M35-retreats", test_m35_retreats);
    g_test_add_func("/combat/M35-the-edge-of-the-map-breaks", test_m35_the_edge_of_the_map_breaks);
    g_test_add_func("/combat/M36-one-hex-advances", test_m36_one_hex_advances);
    g_test_add_func("/combat/M37-broken-and-breakthrough", test_m37_broken_and_breakthrough);
    g_test_add_func("/combat/example-1", test_example_1);
    g_test_add_func("/combat/example-2", test_example_2);
    g_test_add_func("/combat/the-umpire-decides", test_the_umpire_decides);
    g_test_add_func("/combat/odds-count-every-throw-after-the-moves",
                    test_odds_count_every_throw_after_the_moves);
}
