/* Orders as generals write them: to formations, to forces that have joined, and in their own words.
 */
#include "tests/unit/marlborough/setup.h"

#define JOINT "Duke b 0301 20; Earl d 0301 20 'with':'Duke'; Guns d 0301 0 'with':'Duke'"

static void
test_natural_lines_are_read(void)
{
    static const char *const cases[][2] = {
        {"Marlborough march to Venlo and besiege it", "1st British Army besiege Venlo (2509)"},
        {"Marlborough move to Venlo via Grave then besiege else withdraw Nijmegen",
         "1st British Army besiege Venlo (2509) via Grave (2206) or withdraw to Nijmegen (2306)"},
        {"Marlborough march to Grave or withdraw",
         "1st British Army march to Grave (2206) or withdraw"},
        {"Baden take Landau", "1st Austrian Army besiege Landau (3524)"},
        {"Baden continue the siege of Landau", "1st Austrian Army besiege Landau (3524)"},
        {"Baden mask Landau", "1st Austrian Army blockade Landau (3524)"},
        {"Baden fall back to Heilbronn", "1st Austrian Army march to Heilbronn (4024)"},
        {"DETACH 10 FROM Athlone UNDER Overkirk TO Maastricht",
         "1st Dutch Army detach 10 SP to Maastricht (2212) under Overkirk"},
        {"Raise 6 SP for Marlborough", "1st British Army raise 6 SP"},
        {"Tilly hold Maastricht", "1st Dutch Detachment hold at Maastricht (2212)"},
        {"Tilly defend Grave", "1st Dutch Detachment defend Grave (2206)"},
        {"Tilly garrison Maastricht with 3 SP",
         "1st Dutch Detachment garrison 3 SP at Maastricht (2212)"},
        {"Coehoorn dismantle Breda", "2nd Dutch Detachment dismantle Breda (1707)"},
        {"BUILD LINE 1412 WITH Baden", "1st Austrian Army build line at 1412"},
        {"Athlone build a magazine at Grave", "1st Dutch Army open magazine at Grave (2206)"},
    };
    g_autoptr(Game) game = war_shipped();
    g_autoptr(View) view = world_view(game->world, "allies");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int j = 0; j < 2; j++) {
            g_autoptr(Order) order = game_parse(view, cases[i][j]);
            g_autofree char *read = order != NULL ? order_describe(order, view->board) : NULL;
            g_assert_cmpstr(read, ==, cases[i][1]);
        }
    }
}

static void
test_work_is_done_only_where_the_force_stands(void)
{
    g_autoptr(Game) game = war_shipped();
    assert_refused(game, "allies", "Tilly dismantle Breda", "March it to Breda (1707) first");
    assert_refused(game, "allies", "Tilly hold Grave", "is at Maastricht (2212)");
    assert_refused(game, "allies", "Tilly join Marlborough", "is at Nijmegen (2306). March there");
}

static void
test_a_formation_passes_its_order_to_each_force(void)
{
    g_autoptr(Game) game = war_shipped();
    game_order(game, "allies", "Maritime Powers march to Grave");
    g_assert_cmpuint(game->queue->len, ==, 3);
    war_dice(game, "activation", NULL, "1st British Army", 9);
    war_dice(game, "activation", NULL, "1st Dutch Detachment", 12);
    game_play(game, 1);
    assert_at(game, "1st Dutch Army", "2206");
    assert_at(game, "1st Dutch Train", "2206");
    assert_at(game, "1st Dutch Detachment", "2212");
}

static void
test_everyone_else_spares_those_with_orders(void)
{
    g_autoptr(Game) game = war_shipped();
    game_order(game, "allies", "Marlborough march to Grave\nEveryone else hold");
    war_dice(game, "activation", NULL, "1st British Army", 2);
    game_play(game, 1);
    assert_at(game, "1st Dutch Army", "2206");
}

static void
test_the_same_order_keeps_a_force_together(void)
{
    g_autoptr(Game) game = war_new(JOINT, "");
    game_order(game, "allies", "Duke besiege Fort");
    assert_forecast(game, "Earl besiege Fort", "Earl stays with Duke");
    allies_play(game, "Earl besiege Fort\nGuns march to Fort");
    assert_at(game, "Earl", "0505");
    g_assert_cmpuint(game->world->carried->len, ==, 1);
    allies_play(game, "Duke, Earl and Guns hold");
    g_autoptr(GPtrArray) force = marl_force(game_find(game, "Duke"));
    g_assert_cmpuint(force->len, ==, 3);
}

static void
test_another_order_parts_it_with_a_warning(void)
{
    g_autoptr(Game) game = war_new(JOINT, "");
    game_order(game, "allies", "Duke march to 0305");
    assert_forecast(game, "Earl march to 0304", "This parts Earl from Duke");
    assert_forecast(game, "Earl never retreat", "goes by that force's standing orders");
    allies_play(game, "Earl march to 0304");
    assert_at(game, "Earl", "0304");
    assert_at(game, "Guns", "0305");
}

static void
test_a_withdrawal_goes_where_the_order_says(void)
{
    g_autoptr(Game) game = war_new("Duke d 0303 20 'value':4", FORT_IS_ALLIED);
    war_dice(game, "activation", NULL, "Duke", 12);
    allies_play(game, "Duke march to 0310 or withdraw to Fort");
    assert_at(game, "Duke", "0505");
}

static void
test_a_general_learns_why_no_siege_is_made(void)
{
    g_autoptr(Game) game = war_new("Duke d 0301 20", "");
    assert_forecast(game, "Duke attack Fort", "To take it, write \"besiege\"");
    allies_play(game, "Duke besiege Fort");
    assert_told(game, "allies", "that takes 6 MP, and it had 3 left");
}

void
add_order_tests(void)
{
    g_test_add_func("/orders/natural-lines-are-read", test_natural_lines_are_read);
    g_test_add_func("/orders/work-is-done-only-where-the-force-stands",
                    test_work_is_done_only_where_the_force_stands);
    g_test_add_func("/orders/a-formation-passes-its-order-to-each-force",
                    test_a_formation_passes_its_order_to_each_force);
    g_test_add_func("/orders/everyone-else-spares-those-with-orders",
                    test_everyone_else_spares_those_with_orders);
    g_test_add_func("/C17/the-same-order-keeps-a-force-together",
                    test_the_same_order_keeps_a_force_together);
    g_test_add_func("/C17/another-order-parts-it-with-a-warning",
                    test_another_order_parts_it_with_a_warning);
    g_test_add_func("/C7/a-withdrawal-goes-where-the-order-says",
                    test_a_withdrawal_goes_where_the_order_says);
    g_test_add_func("/C9/a-general-learns-why-no-siege-is-made",
                    test_a_general_learns_why_no_siege_is_made);
}
