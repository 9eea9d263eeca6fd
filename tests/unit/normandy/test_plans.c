/* Plans: what these rules let one do in a day, and what they tell it. */
#include "tests/unit/normandy/setup.h"

#define ABLE(type, hex) ALLIED("Able", type, hex, "")
#define KURT(type, hex) GERMAN("Kurt", type, hex, "")

static void
test_steps_follow_one_another(void)
{
    g_autoptr(Game) game =
        game_new(ABLE("armor", "0205") GERMAN("Kurt", "infantry", "0805", BRIGADE), "");
    allies(game, "Able march to Coutances, then attack 0805, then march to Mayenne");
    game_throw(game, "0805", 66);
    game_play(game, 1);
    assert_at(game, "Able", "0805");
    game_rule(game, "remove Kurt");
    while (game->queue->len > 0 && game->world->calendar.played < 8)
        game_play(game, 1);
    assert_at(game, "Able", "1805");
    assert_told(game, "allies", "has carried out its plan");
}

static void
test_standing_orders_share_the_day(void)
{
    g_autoptr(Game) game = game_new(ABLE("infantry", "0205"), "");
    allies(game, "Able march to the guns, then march to Coutances, then leave the reserve, then "
                 "detach a brigade to 0705");
    game_play(game, 1);
    assert_at(game, "Able", "0505");
    assert_has(game, "Able", ATTR_GUNS, TRUE);
    assert_at(game, "Brigade A of Able", "0505");
    game_play(game, 1);
    assert_at(game, "Brigade A of Able", "0705");
}

static void
test_a_brigade_rejoins_after_its_errand(void)
{
    g_autoptr(Game) game = game_new(ABLE("infantry", "0205"), "");
    allies(game, "Able detach a brigade");
    game_play(game, 1);
    allies(game, "Brigade A of Able march to Coutances, then rejoin");
    game_play(game, 1);
    assert_at(game, "Brigade A of Able", "0505");
    game_play(game, 1);
    assert_at(game, "Brigade A of Able", "gone");
    assert_has(game, "Able", ATTR_BRIGADES_OUT, 0);
}

static void
test_those_who_have_arrived_wait(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "armor", "0405", IN("VII Corps"))
                                        ALLIED("Baker", "infantry", "0105", IN("VII Corps")),
                                    "");
    allies(game, "VII Corps march to Avranches via Coutances, then march to Mayenne on my order");
    game_play(game, 2);
    assert_at(game, "Able", "0905");
    assert_at(game, "Baker", "0905");
    assert_not_told(game, "allies", "Able");
}

static void
test_a_force_answers_an_attack_that_day(void)
{
    g_autoptr(Game) game = game_new(ABLE("infantry", "0905") KURT("armor", "1005"), "");
    allies(game, "Able hold. If it is attacked, withdraw to 0205");
    game_play(game, 1);
    germans(game, "Kurt attack 0905");
    game_play(game, 1);
    assert_at(game, "Able", "0705");
    assert_has(game, "Able", ATTR_STRENGTH, 100);
    assert_at(game, "Kurt", "0905");
    game_play(game, 1);
    assert_at(game, "Able", "0205");
}

static void
test_a_pinned_force_marches_next_day(void)
{
    g_autoptr(Game) game = game_new(ABLE("infantry", "0905") KURT("infantry", "1005"), "");
    germans(game, "Kurt attack 0905");
    allies(game, "Able march to Coutances, then hold");
    game_throw(game, "0905", 33);
    game_play(game, 1);
    assert_at(game, "Able", "0905");
    assert_not_told(game, "allies", "stuck");
    game_play(game, 1);
    assert_at(game, "Able", "0505");
}

static void
test_a_defeat_stops_the_plan(void)
{
    g_autoptr(Game) game = game_new(ABLE("infantry", "0905") KURT("armor", "1005"), "");
    germans(game, "Kurt attack 0905");
    allies(game, "Able march to Vire, then hold");
    game_throw(game, "0905", 66);
    game_play(game, 1);
    assert_told(game, "allies", "the enemy has beaten it back");
    game_play(game, 1);
    assert_at(game, "Able", "0805");
}

static void
test_an_attack_waits_out_a_truce(void)
{
    g_autoptr(Game) game =
        game_new(ABLE("armor", "0605") GERMAN("Kurt", "infantry", "0705", BRIGADE), "");
    allies(game, "offer a truce for 2 days");
    game_play(game, 1);
    allies(game, "Able attack 0705, then hold");
    germans(game, "accept the truce");
    game_play(game, 2);
    assert_has(game, "Kurt", ATTR_STRENGTH, 100);
    assert_not_told(game, "allies", "stuck");
    game_throw(game, "0705", 66);
    game_play(game, 1);
    assert_at(game, "Able", "0705");
}

static void
test_a_plan_waits_out_a_voyage(void)
{
    g_autoptr(Game) game = game_new(ABLE("infantry", "0101"),
                                    "'control':{'allies':['Cherbourg','Carentan','Granville']}");
    allies(game, "Able ship to Granville, then march to 0709");
    game_play(game, 1);
    assert_at(game, "Able", "at sea");
    game_play(game, 2);
    assert_at(game, "Able", "0709");
}

static void
test_a_scout_gives_way_for_the_day(void)
{
    g_autoptr(Game) game = game_new(ABLE("infantry", "0705") KURT("armor", "0905"), "");
    germans(game, "Kurt attack 0705");
    allies(game, "Able scout Avranches and keep watch");
    game_play(game, 1);
    assert_event(game, "gave_way", "'from':'0705'");
    assert_has(game, "Able", ATTR_STRENGTH, 100);
    assert_has(game, "Able", ATTR_STANCE, STANCE_STAND);
}

static void
test_a_reserve_keeps_out_of_the_fight(void)
{
    g_autoptr(Game) game = game_new(
        ABLE("infantry", "0905") ALLIED("Baker", "infantry", "0905", "") KURT("armor", "1005"), "");
    allies(game, "Baker stay in reserve at Avranches");
    germans(game, "Kurt attack 0905");
    game_throw(game, "0905", 33);
    game_play(game, 1);
    g_assert_cmpint(game_get(game, "Able", ATTR_STRENGTH), <, 100);
    assert_has(game, "Baker", ATTR_STRENGTH, 100);
    assert_has(game, "Baker", ATTR_RESERVE, FALSE);
}

static void
test_an_attack_brings_up_its_stragglers(void)
{
    g_autoptr(Game) game = game_new(ALLIED("Able", "armor", "0705", IN("VII Corps"))
                                        ALLIED("Baker", "infantry", "0105", IN("VII Corps")),
                                    "");
    allies(game, "VII Corps attack Avranches, then march to Vire on my order");
    game_play(game, 2);
    assert_at(game, "Baker", "0905");
}

void
add_plan_tests(void)
{
    g_test_add_func("/normandy/plans/an-attack-brings-up-its-stragglers",
                    test_an_attack_brings_up_its_stragglers);
    g_test_add_func("/normandy/plans/steps-follow-one-another", test_steps_follow_one_another);
    g_test_add_func("/normandy/plans/standing-orders-share-the-day",
                    test_standing_orders_share_the_day);
    g_test_add_func("/normandy/plans/a-brigade-rejoins-after-its-errand",
                    test_a_brigade_rejoins_after_its_errand);
    g_test_add_func("/normandy/plans/those-who-have-arrived-wait",
                    test_those_who_have_arrived_wait);
    g_test_add_func("/normandy/plans/a-force-answers-an-attack-that-day",
                    test_a_force_answers_an_attack_that_day);
    g_test_add_func("/normandy/plans/a-pinned-force-marches-next-day",
                    test_a_pinned_force_marches_next_day);
    g_test_add_func("/normandy/plans/a-defeat-stops-the-plan", test_a_defeat_stops_the_plan);
    g_test_add_func("/normandy/plans/an-attack-waits-out-a-truce",
                    test_an_attack_waits_out_a_truce);
    g_test_add_func("/normandy/plans/a-plan-waits-out-a-voyage", test_a_plan_waits_out_a_voyage);
    g_test_add_func("/normandy/plans/a-scout-gives-way-for-the-day",
                    test_a_scout_gives_way_for_the_day);
    g_test_add_func("/normandy/plans/a-reserve-keeps-out-of-the-fight",
                    test_a_reserve_keeps_out_of_the_fight);
}
