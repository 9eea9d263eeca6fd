/* The engine's plans and conditions, played under the simplest rules. */
#include "engine/plan/forecast.h"
#include "tests/unit/free/setup.h"

#define GUARD UNIT("Guard", "red", "cavalry", "0202", "")

typedef struct {
    const char *condition;
    const char *units;  /* besides the Guard */
    const char *ruling; /* after which it is true, and before which it is not */
} Case;

static const Case cases[] = {
    {"the enemy is at 0303", FOOT("Jagers", "blue", "1108"), "place Jagers at 0303"},
    {"the enemy is within 2 hexes of 0303", FOOT("Jagers", "blue", "1108"), "place Jagers at 0402"},
    {"0303 is empty", FOOT("Jagers", "blue", "0303"), "place Jagers at 1108"},
    {"Mill is empty", FOOT("Scouts", "red", "0101") "," FOOT("Jagers", "blue", "1108"),
     "place Scouts at 0505"},
    {"it meets the enemy", FOOT("Jagers", "blue", "1108"), "place Jagers at 0303"},
    {"enemy cavalry is within 2 hexes of it",
     FOOT("Jagers", "blue", "0402") "," UNIT("Hussars", "blue", "cavalry", "1108", ""),
     "place Hussars at 0403"},
    {"0303 is held in strength", UNIT("Jagers", "blue", "infantry", "0303", ",'strength':1"),
     "set Jagers strength 100"},
    {"the enemy is approaching", FOOT("Jagers", "blue", "0402"), "place Jagers at 0302"},
    {"the odds at 0303 are 3:1 or better", FOOT("Jagers", "blue", "0303"), "set Jagers strength 1"},
    {"it has lost 20%", FOOT("Jagers", "blue", "1108"), "set Guard strength 2"},
    {"it is below 50% strength", FOOT("Jagers", "blue", "1108"), "set Guard strength 2"},
    {"Scouts has reached Mill", FOOT("Scouts", "red", "0101") "," FOOT("Jagers", "blue", "1108"),
     "place Scouts at Mill"},
    {"Mill is taken", FOOT("Scouts", "red", "0101") "," FOOT("Jagers", "blue", "1108"),
     "place Scouts at Mill"},
    {"Mill is lost", FOOT("Scouts", "red", "0505") "," FOOT("Jagers", "blue", "1108"),
     "place Jagers at Mill"},
    {"the enemy is at 0303 and it has lost 20%", FOOT("Jagers", "blue", "0303"),
     "set Guard strength 2"},
    {"the enemy is at 0303 or it has lost 20%", FOOT("Jagers", "blue", "1108"),
     "set Guard strength 2"},
};

static void
test_condition(gconstpointer data)
{
    const Case *row = data;
    g_autofree char *units = g_strconcat(GUARD ",", row->units, NULL);
    g_autofree char *text = g_strdup_printf("Guard hold. If %s, march to 0201", row->condition);
    g_autoptr(Game) game = game_new(units, "");
    game_order(game, "red", text);
    game_play(game, 2);
    assert_at(game, "Guard", "0202");
    game_rule(game, row->ruling);
    game_play(game, 1);
    assert_event(game, "plan_fired", "'unit':'Guard'");
    game_play(game, 1);
    assert_at(game, "Guard", "0201");
    g_assert_cmpuint(game->world->carried->len, ==, 0);
}

static void
test_unseen(void)
{
    g_autoptr(Game) game = game_new(GUARD "," FOOT("Jagers", "blue", "1108"), "");
    game_order(
        game, "red",
        "Guard hold. If the enemy is at 1108, march to 0201. If 1109 is empty, march to 0203");
    game_play(game, 3);
    assert_at(game, "Guard", "0202");
}

static void
test_last_prevails(void)
{
    g_autoptr(Game) game = game_new(GUARD "," FOOT("Jagers", "blue", "0402"), "");
    game_order(game, "red",
               "Guard hold. If the enemy is at 0402, march to 0201. If 0402 is held in strength, "
               "march to 0203");
    game_play(game, 3);
    assert_at(game, "Guard", "0203");
}

static void
test_beaten_attack(void)
{
    g_autoptr(Game) game = game_new(GUARD "," FOOT("Jagers", "blue", "0303"), "");
    game_order(game, "red", "Guard attack 0303, then march to Mill");
    game_rule(game, "battle at 0303: draw");
    game_play(game, 1);
    assert_event(game, "plan_stuck", "'unit':'Guard'");
    game_play(game, 1);
    assert_event(game, "plan_stuck", NULL);
    assert_at(game, "Guard", "0202");
    game_rule(game, "place Jagers at 1108");
    game_play(game, 5);
    assert_at(game, "Guard", "0605");
}

static void
test_resume_keeps_waypoints(void)
{
    g_autoptr(Game) game =
        game_new(FOOT("Guard", "red", "0202") "," FOOT("Jagers", "blue", "1108"), "");
    game_order(game, "red",
               "Guard march to 0902 via 0204. If turn 3 has come, hold for 1 turn, then resume");
    game_play(game, 2);
    g_autofree char *halted = g_strdup(game_where(game, "Guard"));
    game_play(game, 1);
    assert_at(game, "Guard", halted);
    game_play(game, 1);
    g_assert_cmpstr(game_where(game, "Guard"), >, halted);
}

static void
test_decision_on_the_way(void)
{
    g_autoptr(Game) game = game_new(GUARD "," FOOT("Jagers", "blue", "1108"), "");
    game_order(game, "red",
               "Guard march to 0205, then march to Mill, then hold. If 0205 is held, bypass 0205; "
               "otherwise secure 0205");
    game_play(game, 4);
    assert_at(game, "Guard", "0605");
    g_assert_cmpuint(game->world->carried->len, ==, 0);
}

static void
test_forecast(void)
{
    g_autoptr(Game) game =
        game_new(FOOT("Guard", "red", "0202") "," FOOT("Jagers", "blue", "1209"), "");
    g_autoptr(View) view = world_view(game->world, "red");
    const char *text = "Guard march to 0206, then hold for 2 turns, then march to Mill";
    g_autoptr(Order) order = game_parse(view, text);
    g_autoptr(Forecast) forecast = plan_forecast(view, game->queue, order);
    g_assert_cmpint(forecast->status, ==, PLAN_DONE);
    g_assert_cmpuint(forecast->turns->len, >, 2);
    game_order(game, "red", text);
    for (guint i = 0; i < forecast->turns->len; i++) {
        const ForecastTurn *turn = &g_array_index(forecast->turns, ForecastTurn, i);
        game_play(game, turn->turn - game->world->calendar.played);
        assert_at(game, "Guard", hex_name(view->board->grid, hexes_last(turn->path)).text);
    }
    assert_at(game, "Guard", "0605");
}

void
add_plan_tests(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf("/plans/fires-when/%s", cases[i].condition);
        g_test_add_data_func(g_strdelimit(path, " ", '-'), &cases[i], test_condition);
    }
    g_test_add_func("/plans/a-place-out-of-sight-is-neither-held-nor-empty", test_unseen);
    g_test_add_func("/plans/the-last-contingency-prevails", test_last_prevails);
    g_test_add_func("/plans/a-beaten-attack-waits", test_beaten_attack);
    g_test_add_func("/plans/a-march-resumes-beyond-the-waypoints-passed",
                    test_resume_keeps_waypoints);
    g_test_add_func("/plans/a-decision-about-a-place-is-taken-there", test_decision_on_the_way);
    g_test_add_func("/plans/the-forecast-is-what-is-played", test_forecast);
}
