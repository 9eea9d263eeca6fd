/* Air power, weather and shipping. */
#include "tests/unit/normandy/setup.h"

static void
test_an_airfield_flies_one_sweep_within_its(void)
{
    g_autoptr(Game) game =
        game_new(GERMAN("Kurt", "infantry", "0902", "") GERMAN("Ludwig", "infantry", "0905", ""),
                 "'control':{'allies':['Carentan']}");
    assert_refused(game, "allies", "sweep over 1005", "within range");
    allies(game, "sweep over Vire");
    g_autofree char *forecast = game_forecast(game, "allies", "sweep over Avranches");
    assert_contains(forecast, "none of the airfields in range is free");
    allies(game, "sweep over Avranches");
    game_play(game, 1);
    g_assert_cmpint(contact_level(game, "allies", 9002), ==, SIGHT_NAMES);
    g_assert_cmpint(contact_level(game, "allies", 9005), ==, 0);
    assert_told(game, "allies", "saw Kurt");
}

static void
test_landing_grounds_open_and_ranges_vary(void)
{
    g_autoptr(Game) game =
        game_new(ALLIED("Able", "infantry", "0905", ""),
                 "'control':{'allies':['Carentan']},'landing_grounds':[{'place':'Avranches','side':"
                 "'allies','date':'1944-08-02'},{'place':'Mayenne','side':'allies','date':'1944-08-"
                 "02'}],'air_ranges':[{'place':'Carentan','range':11}]");
    allies(game, "sweep over 1205");
    game_play(game, 1);
    assert_refused(game, "allies", "sweep over 1505", "within range");
    game_play(game, 1);
    allies(game, "sweep over 1505");
    assert_has(game, "Mayenne", ATTR_AIRFIELD, FALSE);
    g_autoptr(View) view = world_view(game->world, "germans");
    g_assert_false(entity_get(board_place_at(view->board, 9005), ATTR_AIRFIELD));
    g_assert_true(entity_get(board_place_at(view->board, 1005), ATTR_AIRFIELD));
}

static void
test_bombing_hurts_and_halves_the_roads_for(void)
{
    g_autoptr(Game) game = game_new(GERMAN("Kurt", "infantry", "0902", IN("LXXXIV Corps"))
                                        GERMAN("Ludwig", "infantry", "0902", IN("LXXXIV Corps"))
                                            GERMAN("Max", "infantry", "0902", IN("LXXXIV Corps")),
                                    "'control':{'allies':['Carentan']}");
    assert_refused(game, "allies", "bomb Avranches", "a town");
    allies(game, "bomb Vire");
    game_play(game, 1);
    g_assert_cmpint(entity_get(game_find(game, "Kurt"), ATTR_STRENGTH), <, 100);
    assert_not_told(game, "allies", "Kurt");
    germans(game, "LXXXIV Corps march to 1002");
    game_play(game, 1);
    assert_at(game, "Ludwig", "1002");
    assert_at(game, "Max", "0902");
    assert_has(game, "Vire", ATTR_BOMBED, FALSE);
}

static void
test_a_force_destroyed_by_bombing_bars_no_way(void)
{
    g_autoptr(Game) game = game_new(GERMAN("Kurt", "infantry", "0902", STRENGTH(10))
                                        ALLIED("Baker", "infantry", "0802", STRENGTH(30)),
                                    "'control':{'allies':['Carentan']}");
    allies(game, "Baker attack Vire\nbomb Vire");
    game_die(game, "bombing", "allies/0902", 4);
    game_play(game, 1);
    g_assert_cmpint(game_find(game, "Kurt")->presence, ==, PRESENCE_GONE);
    assert_at(game, "Baker", "0902");
}

static void
test_a_drop_needs_two_days_and_is(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "airborne", "0105", ""), "");
    game_play(game, 1);
    assert_refused(game, "allies", "Able drop on 0807", "2 full days");
    game_play(game, 1);
    assert_refused(game, "allies", "Able drop on Mayenne", "whose aircraft reach 8");
    allies(game, "Able drop on 0807");
    game_play(game, 5);
    assert_at(game, "Able", "0807");
    assert_has(game, "Able", ATTR_UNSUPPLIED, 0);
    game_play(game, 1);
    assert_has(game, "Able", ATTR_UNSUPPLIED, 1);
    allies(game, "resupply Able");
    game_play(game, 5);
    assert_has(game, "Able", ATTR_UNSUPPLIED, 0);
}

static void
test_a_drop_on_the_enemy_wins_the_hex(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "airborne", "0105", ",'waited':2")
                                        GERMAN("Kurt", "infantry", "0705", ""),
                                    "");
    allies(game, "Able drop on 0705");
    game_throw(game, "0705", 66);
    game_play(game, 1);
    assert_at(game, "Able", "0705");
}

static void
test_a_drop_on_the_enemy_is_held_and_gathers_nearby(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "airborne", "0105", ",'waited':2")
                                        GERMAN("Kurt", "infantry", "0705", ""),
                                    "");
    allies(game, "Able drop on 0705");
    game_throw(game, "0705", 35);
    game_play(game, 1);
    assert_at(game, "Able", "0704");
}

static void
test_a_drop_on_the_enemy_is_beaten_and_has_no_retreat(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "airborne", "0105", ",'waited':2")
                                        GERMAN("Kurt", "infantry", "0705", ""),
                                    "");
    allies(game, "Able drop on 0705");
    game_throw(game, "0705", 11);
    game_play(game, 1);
    assert_at(game, "Able", "gone");
}

static void
test_weather_grounds_missions(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "airborne", "0105", ",'waited':2")
                                        GERMAN("Kurt", "infantry", "0902", ""),
                                    "'weather':['overcast','storm']");
    allies(game, "bomb Vire\nAble drop on 0705\nsweep over Vire");
    game_play(game, 1);
    assert_has(game, "Kurt", ATTR_STRENGTH, 100);
    assert_at(game, "Able", "0105");
    assert_told(game, "allies", "saw Kurt");
    game_play(game, 1);
    allies(game, "sweep over Vire");
    game_play(game, 1);
    assert_told(game, "allies", "stopped by the weather (storm)");
}

static void
test_weather_is_rolled_and_the_forecast_is(void)
{
    g_autoptr(Game) game = game_new("", "'weather':null,'turns':400");
    int days[WEATHERS] = {0};
    int right = 0;
    for (int i = 0; i < 300; i++) {
        int forecast = entity_get(board_game(game->world->board), ATTR_FORECAST);
        game_play(game, 1);
        int weather = entity_get(board_game(game->world->board), ATTR_WEATHER);
        days[weather]++;
        right += weather == forecast;
    }
    g_assert_cmpint(ABS(days[WEATHER_CLEAR] - 180), <, 35);
    g_assert_cmpint(ABS(days[WEATHER_STORM] - 45), <, 25);
    g_assert_cmpint(ABS(right - 245), <, 30);
}

static void
test_ships_and_aircraft_keep_to_their_lift(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "infantry", "0101", IN("VII Corps"))
                                        ALLIED("Baker", "infantry", "0101", IN("VII Corps"))
                                            ALLIED("Charlie", "airborne", "0105", "")
                                                ALLIED("Dog", "infantry", "0105", ""),
                                    "'control':{'allies':['Granville','Alençon']}");
    assert_refused(game, "allies", "Dog fly to Alençon", "Only airborne");
    assert_refused(game, "allies", "Dog ship to Granville", "first march to one of our ports");
    assert_refused(game, "allies", "Able ship to Avranches", "not one of our ports");
    allies(game, "VII Corps ship to Granville\nCharlie fly to Alençon");
    game_play(game, 1);
    assert_at(game, "Charlie", "1802");
    assert_at(game, "Able", "at sea");
    assert_at(game, "Baker", "0101");
    game_play(game, 1);
    assert_at(game, "Able", "0509");
    game_play(game, 1);
    assert_at(game, "Baker", "0509");
}

void
add_air_tests(void)
{
    g_test_add_func("/normandy/N29-an-airfield-flies-one-sweep-within-its-range",
                    test_an_airfield_flies_one_sweep_within_its);
    g_test_add_func("/normandy/N29-landing-grounds-open-and-ranges-vary",
                    test_landing_grounds_open_and_ranges_vary);
    g_test_add_func("/normandy/N30-bombing-hurts-and-halves-the-roads-for-a-turn",
                    test_bombing_hurts_and_halves_the_roads_for);
    g_test_add_func("/normandy/N30-a-force-destroyed-by-bombing-bars-no-way",
                    test_a_force_destroyed_by_bombing_bars_no_way);
    g_test_add_func("/normandy/N31-a-drop-needs-two-days-and-is-supplied-for-five",
                    test_a_drop_needs_two_days_and_is);
    g_test_add_func("/normandy/N31-a-drop-on-the-enemy-wins-the-hex",
                    test_a_drop_on_the_enemy_wins_the_hex);
    g_test_add_func("/normandy/N31-a-drop-on-the-enemy-is-held-and-gathers-nearby",
                    test_a_drop_on_the_enemy_is_held_and_gathers_nearby);
    g_test_add_func("/normandy/N31-a-drop-on-the-enemy-is-beaten-and-has-no-retreat",
                    test_a_drop_on_the_enemy_is_beaten_and_has_no_retreat);
    g_test_add_func("/normandy/N32-weather-grounds-missions", test_weather_grounds_missions);
    g_test_add_func("/normandy/N32-weather-is-rolled-and-the-forecast-is-fallible",
                    test_weather_is_rolled_and_the_forecast_is);
    g_test_add_func("/normandy/N34-ships-and-aircraft-keep-to-their-lift-and-time",
                    test_ships_and_aircraft_keep_to_their_lift);
}
