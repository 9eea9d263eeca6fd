#include "orders/general/parse.h"
#include "tests/unit/free/setup.h"

#define OMEGA "," FOOT("Omega", "blue", "1209")
#define VAN ",'parent':'Vanguard'"

static void
test_rates(void)
{
    g_autoptr(Game) game =
        game_new(FOOT("Alpha", "red", "0201") "," FOOT("Bravo", "red", "0901") "," UNIT(
                     "Guns", "red", "artillery", "0501", "") OMEGA,
                 "'map':{'terrain':{'marsh':['0502']}}");
    game_order(game, "red", "Alpha to 0208\nBravo to 0908\nGuns to 0502");
    game_play(game, 1);
    assert_at(game, "Alpha", "0206");
    assert_at(game, "Bravo", "0904");
    assert_at(game, "Guns", "0501");
    g_assert_nonnull(game_event(game, "red", "no_route"));
    game_play(game, 1);
    assert_at(game, "Alpha", "0208");
    assert_at(game, "Bravo", "0907");
    g_assert_cmpint(game->queue->len, ==, 1);
}

static void
test_blown_bridge(void)
{
    g_autoptr(Game) game =
        game_new(UNIT("Guns", "red", "artillery", "0201", "") OMEGA,
                 "'map':{'rivers':[{'name':'Brook','edges':[['0204','0205']]}]}");
    game_rule(game, "blow bridge between 0204 and 0205");
    game_play(game, 1);
    game_order(game, "red", "Guns to 0206");
    game_play(game, 1);
    assert_at(game, "Guns", "0204");
    game_play(game, 1);
    assert_at(game, "Guns", "0205");
}

static void
test_added_unit(void)
{
    g_autoptr(Game) game =
        game_new(FOOT("Alpha", "red", "0201") "," FOOT("Bravo", "red", "0201") OMEGA, "");
    game_rule(game, "add Militia to Reds at Mill, type cavalry");
    game_rule(game, "set Alpha strength 0");
    game_play(game, 1);
    g_assert_cmpint(game_number(game, "Militia", "strength"), ==, 100);
    g_assert_cmpint(game_find(game, "Alpha")->presence, ==, PRESENCE_GONE);
}

static void
test_via(void)
{
    g_autoptr(Game) game = game_new(FOOT("Alpha", "red", "0901") OMEGA, "");
    game_order(game, "red", "Alpha to 0902 via 0905");
    game_play(game, 1);
    assert_at(game, "Alpha", "0904");
    game_play(game, 1);
    assert_at(game, "Alpha", "0903");
    game_play(game, 1);
    assert_at(game, "Alpha", "0902");
}

static void
test_formation(void)
{
    g_autoptr(Game) game =
        game_new(UNIT("Alpha", "red", "infantry", "0201",
                      VAN) "," UNIT("Bravo", "red", "infantry", "0201",
                                    VAN) "," UNIT("Marshal", "red", "commander", "0201", VAN) OMEGA,
                 "");
    game_order(game, "red", "Bravo hold\nVanguard to 0208");
    game_play(game, 1);
    assert_at(game, "Marshal", "0206");
    game_play(game, 1);
    assert_at(game, "Alpha", "0208");
    assert_at(game, "Bravo", "0201");
}

static void
test_hidden_enemy(void)
{
    g_autoptr(Game) game =
        game_new(FOOT("Alpha", "red", "0201") "," FOOT("Omega", "blue", "0205"), "");
    game_order(game, "red", "Alpha to 0206");
    g_autoptr(View) view = world_view(game->world, "red");
    g_autoptr(GPtrArray) events = events_new();
    view->board->rules->view->forecast(view, game->queue, game->queue->pdata[0], events);
    g_assert_true(json_is_true(json_object_get(((Event *)events->pdata[0])->args, "arrived")));
    game_play(game, 1);
    assert_at(game, "Alpha", "0204");
}

static void
test_allies_and_stacks(void)
{
    g_autoptr(Game) game =
        game_new(FOOT("Alpha", "red", "0201") "," FOOT("Bravo", "red", "0201") "," FOOT(
                     "Friend", "pink", "0204") OMEGA,
                 "'tables':{'stacking':1}");
    game_order(game, "red", "Alpha to 0205\nBravo to 0205");
    game_play(game, 1);
    assert_at(game, "Alpha", "0205");
    assert_at(game, "Bravo", "0203");
}

static void
test_forest_hides(void)
{
    g_autoptr(Game) game = game_new(
        UNIT("Alpha", "red", "cavalry", "0404", "") "," FOOT("Hidden", "blue", "0402") "," UNIT(
            "Plain", "blue", "infantry", "0407", ",'strength':43") "," FOOT("Far", "blue", "0408"),
        "'map':{'terrain':{'forest':['0402']}}");
    g_autoptr(View) view = world_view(game->world, "red");
    const GPtrArray *contacts = board_all(view->board, ENTITY_CONTACT);
    g_assert_cmpint(contacts->len, ==, 1);
    const Entity *contact = contacts->pdata[0];
    g_assert_null(contact->name);
    g_assert_cmpint(
        entity_get(contact, ruleset_attribute(view->board->rules, ENTITY_CONTACT, "strength")), ==,
        40);
}

static void
test_supply_and_rest(void)
{
    g_autoptr(Game) game = game_new(
        FOOT("Alpha", "red", "0204") "," FOOT("Bravo", "red", "0205") "," FOOT("Busy", "red",
                                                                               "0201") OMEGA,
        "'tables':{'supply':{'range':3},'attributes':[{'name':'shot','initial':1,'rest':2}]}");
    game_order(game, "red", "Busy to 0202");
    game_play(game, 1);
    g_assert_cmpint(game_number(game, "Alpha", "strength"), ==, 100);
    g_assert_cmpint(game_number(game, "Bravo", "strength"), ==, 95);
    g_assert_cmpint(game_number(game, "Alpha", "shot"), ==, 3);
    g_assert_cmpint(game_number(game, "Bravo", "shot"), ==, 1);
    g_assert_cmpint(game_number(game, "Busy", "shot"), ==, 1);
}

static void
test_arrival_and_victory(void)
{
    g_autoptr(Game) game =
        game_new(FOOT("Alpha", "red", "0201") "," UNIT("Late", "pink", "infantry", "0605",
                                                       ",'arrives':2") OMEGA,
                 "'turns':2,'objectives':{'Mill':7},'control':{'blue':['Mill']}");
    game_play(game, 1);
    g_assert_cmpint(game_find(game, "Late")->presence, ==, PRESENCE_WAITING);
    game_play(game, 1);
    g_assert_cmpstr(game->world->calendar.winner, ==, "pink");
    g_assert_cmpstr(
        json_string_value(json_object_get(game_event(game, "red", "game_over"), "reason")), ==,
        "Points: Blues 0; Reds with Pinks 7.");
}

static void
test_reading_unknown_orders(void)
{
    /* A letter for each line: u for the umpire's order, o for another, r refused, p prose. */
    static const char *const cases[][2] = {
        {"Alpha burn the bridge at Mill", "u"},
        {"Alpha: dig in.", "u"},
        {"Alpha is to forage", "u"},
        {"Alpha to burn the barn", "u"},
        {"Alpha and Bravo forage", "uu"},
        {"Alpha forage\nBravo to Mill", "uo"},
        {"Alpha forage\nBravo to Nowhere", "ur"},
        {"Alpha quickly march to Mill\nBravo to Mill", "oo"},
        {"Alpha gather every cart, wagon, barrow and carriage in the country\nfor the wounded",
         "u"},
        {"Alpha do not burn the bridge", "p"},
        {"Alpha burn the bridge?", "p"},
        {"Alpha burn the bridge if they come", "p"},
        {"Alpha burn the bridge tomorrow", "p"},
        {"Alpha is tired", "p"},
        {"Alpha, Duke of Plaza-Toro", "p"},
        {"Alpha (at 0201): Dig in", "u"},
        {"Alpha performed well", "p"},
        {"Omega burn the bridge", "p"},
        {"Alpha atack Mill", "r"},
        {"Alpha march to Nowhere", "r"},
    };
    g_autoptr(Game) game =
        game_new(FOOT("Alpha", "red", "0201") "," FOOT("Bravo", "red", "0201") OMEGA, "");
    g_autoptr(View) view = world_view(game->world, "red");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) lines = parse_orders(view, &(Writer){0}, cases[i][0]);
        g_autoptr(GString) found = g_string_new(NULL);
        EACH (const Line, line, lines)
            g_string_append_c(found,
                              line->order != NULL && line->order->verb->role == VERB_CATCH_ALL
                                  ? 'u'
                                  : "orpd"[line->status]);
        if (!g_str_equal(found->str, cases[i][1]))
            g_test_fail_printf("\"%s\" reads as %s", cases[i][0], found->str);
    }
}

static void
test_unknown_orders_wait_their_turn(void)
{
    g_autoptr(Game) game = game_new(FOOT("Alpha", "red", "0201") OMEGA, "");
    game_order(game, "blue", "Omega dig a ditch");
    game_order(game, "red", "Alpha to 0202\nAlpha burn the barn");
    g_assert_false(game_turn(game));
    g_assert_cmpstr(game->question_key, ==, "order-1");
    game_rule(game, "answer order-1: It is dug.");
    g_assert_false(game_turn(game));
    game_rule(game, "answer order-3: It is too wet.");
    g_assert_true(game_turn(game));
    g_assert_cmpstr(
        json_string_value(json_object_get(game_event(game, "red", "umpired"), "answer")), ==,
        "It is too wet.");
    GPtrArray *events = game->world->events;
    g_assert_cmpstr(((Event *)events->pdata[1])->type->name, ==, "marched");
}

void
add_play_tests(void)
{
    g_test_add_func("/play/rates-go-by-type-terrain-and-road", test_rates);
    g_test_add_func("/play/a-blown-bridge-is-found-and-gone-round", test_blown_bridge);
    g_test_add_func("/play/an-added-unit-has-its-types-strength", test_added_unit);
    g_test_add_func("/play/a-route-keeps-its-stages", test_via);
    g_test_add_func("/play/a-unit-obeys-its-own-order-first", test_formation);
    g_test_add_func("/play/an-unseen-enemy-stops-a-march-but-not-its-forecast", test_hidden_enemy);
    g_test_add_func("/play/allies-are-passed-and-full-hexes-not-entered", test_allies_and_stacks);
    g_test_add_func("/play/sight-has-a-range-and-forest-hides", test_forest_hides);
    g_test_add_func("/play/supply-and-rest", test_supply_and_rest);
    g_test_add_func("/play/an-arrival-wins-for-its-alliance", test_arrival_and_victory);
    g_test_add_func("/play/only-an-instruction-is-an-unknown-order", test_reading_unknown_orders);
    g_test_add_func("/play/unknown-orders-are-put-in-their-place",
                    test_unknown_orders_wait_their_turn);
}
