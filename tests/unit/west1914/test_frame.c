/* Steps, movement and the frame of the game. R numbers are those in docs/rules/1914.md. */
#include "rules/west1914/pieces.h"
#include "tests/unit/west1914/setup.h"

/* Takes a step a turn from a counter, in battle, until it is gone. */
static void
assert_steps(const char *type, const char *steps)
{
    g_autofree char *units =
        g_strdup_printf(THREE PIECE("Xavier", "allies", "%s", "0606", "S", ""), type);
    g_autoptr(Game) game = game_new(units, "");
    g_auto(GStrv) expected = g_strsplit(steps, " ", -1);
    for (char **step = expected; *step != NULL; step++) {
        g_autofree char *state = g_strconcat("0606 S ", *step, NULL);
        assert_unit(game, "Xavier", state);
        game_rule(game, "battle at Town: draw, attacker loses 0, defender loses 1");
        germans_play(game, STORM);
    }
    assert_unit(game, "Xavier", "gone");
}

static void
test_german_a_steps(void)
{
    assert_steps("German A", "8-12-3 6-9-3 4-6-3 2-4-3");
}

static void
test_german_r_steps(void)
{
    assert_steps("German R", "5-8-3 4-6-3 2-4-3");
}

static void
test_german_lw_steps(void)
{
    assert_steps("German LW", "4-4-2 2-2-2");
}

static void
test_german_cavalry_steps(void)
{
    assert_steps("German cavalry", "4-3-4 2-1-4");
}

static void
test_french_r_steps(void)
{
    assert_steps("French R", "6-9-3 4-7-3 2-3-3");
}

static void
test_french_t_steps(void)
{
    assert_steps("French T", "6-6-2 3-3-2");
}

static void
test_french_cavalry_steps(void)
{
    assert_steps("French cavalry", "2-1-4");
}

static void
test_british_cavalry_division_steps(void)
{
    assert_steps("British cavalry division", "7-4-4 4-3-4 2-1-4");
}

static void
test_british_cavalry_brigade_steps(void)
{
    assert_steps("British cavalry brigade", "2-1-4");
}

static void
test_belgian_corps_steps(void)
{
    assert_steps("Belgian corps", "6-8-2 4-6-2 1-2-2");
}

static void
test_belgian_cavalry_steps(void)
{
    assert_steps("Belgian cavalry", "2-1-3");
}

static void
test_dutch_lw_steps(void)
{
    assert_steps("Dutch LW", "2-2-2");
}

static void
test_landwehr_example(void)
{
    g_autoptr(Game) game = game_new(PIECE("Anton", "germans", "German R", "0202", "S", ",'steps':1")
                                        PIECE("Berta", "germans", "German A", "0202", "S",
                                              ",'steps':3") GERMAN("Ludwig", "LW", "0201", "S"),
                                    "");
    germans_play(game, "Anton refill from Ludwig\nBerta refill from Ludwig\nLudwig move to 0202");
    assert_unit(game, "Anton", "0202 S 4-6-3");
    assert_unit(game, "Berta", "0202 S 6-9-3");
    assert_unit(game, "Ludwig", "0202 S 2-2-2");
    germans_play(game, "Berta refill from Ludwig");
    assert_unit(game, "Berta", "0202 S 8-12-3");
    assert_unit(game, "Ludwig", "gone");
    g_autofree char *why_front = game_try(game, "germans", "Berta refill from Anton");
    g_assert_nonnull(strstr(why_front, "Only a Landwehr"));
}

static void
test_wheeling_costs_a_point(void)
{
    g_autoptr(Game) game = game_new(GERMAN("Anton", "A", "0208", "S"), "");
    germans_play(game, "Anton move to 0205 facing south-east");
    assert_unit(game, "Anton", "0206 N 8-12-3");
    germans_play(game, "");
    assert_unit(game, "Anton", "0205 SE 8-12-3");
    g_assert_cmpuint(game->queue->len, ==, 0);
}

static void
test_forward_is_free_with_one_turn(void)
{
    g_autoptr(Game) game = game_new(GERMAN("Anton", "A", "0202", "S"), "");
    germans_play(game, "Anton move to 0404 via 0303 and 0403 facing SW");
    assert_unit(game, "Anton", "0404 SW 8-12-3");
    assert_event(game, "moved", "'wheeled':false");
    g_autoptr(Game) about = game_new(GERMAN("Anton", "A", "0202", "S"), "");
    germans_play(about, "Anton move to 0205 facing NW");
    assert_unit(about, "Anton", "0205 SW 8-12-3");
    germans_play(about, "");
    assert_unit(about, "Anton", "0205 NW 8-12-3");
}

static void
test_ground_enemies_and_stacks_shorten_a_move(void)
{
    g_autoptr(Game) rough =
        game_new(GERMAN("Anton", "A", "0202", "S"), "'map':{'terrain':{'rough':['0203']}}");
    germans_play(rough, "Anton move to 0209 via 0203");
    assert_unit(rough, "Anton", "0204 S 8-12-3");
    g_autoptr(Game) halted =
        game_new(GERMAN("Anton", "A", "0202", "S") FRENCH("Xavier", "T", "0304", "S"), "");
    germans_play(halted, "Anton move to 0205 via 0203");
    assert_unit(halted, "Anton", "0203 S 8-12-3");
    g_autoptr(Game) crowded = game_new(THREE GERMAN("Dora", "A", "0603", "S"), "");
    germans_play(crowded, "Dora move to 0605");
    assert_unit(crowded, "Dora", "0604 S 8-12-3");
}

static void
test_idle_units_dig_in(void)
{
    g_autoptr(Game) game = game_new(THREE GARRISON("N"), "");
    game_order(game, "allies", "Yvonne defend toward SE");
    germans_play(game, "");
    assert_unit(game, "Anton", "0605 N 5-8-3");
    assert_unit(game, "Xavier", "0606 S 6-9-3");
    assert_unit(game, "Yvonne", "0606 NW 6-6-2");
}

static void
test_the_cut_off_attack_at_half(void)
{
    g_autoptr(Game) game =
        game_new(GERMAN("Anton", "A", "0605", "S") FRENCH("Xavier", "R", "0606", "S")
                     FRENCH("Yvonne", "R", "0604", "S"),
                 "");
    germans_play(game, "");
    germans_play(game, "Anton attack Town");
    assert_event(game, "battle", "'attack':4");
}

static void
test_neutrals_join_the_other_side(void)
{
    g_autoptr(Game) game =
        game_new(GERMAN("Anton", "A", "0202", "S")
                     PIECE("Willem", "germans", "Dutch LW", "0902", "S", ",'neutral':true"),
                 "'neutral_ground':['0203','0902']");
    germans_play(game, "Anton move to 0204");
    assert_event(game, "violated", NULL);
    assert_unit(game, "Willem", "gone");
    germans_play(game, "Anton move to 0203");
    assert_unit(game, "Willem", "0902 S 2-2-2");
    g_assert_cmpstr(game_find(game, "Willem")->owner->id, ==, "allies");
}

static void
test_fog_shows_one_nameless_force(void)
{
    g_autoptr(Game) game =
        game_new(GERMAN("Anton", "cavalry", "0604", "S") GARRISON("SW"), "'fog':'side'");
    for (int level = 1; level <= 2; level++) {
        g_autoptr(View) view = world_view(game->world, "germans");
        const GPtrArray *contacts = board_all(view->board, ENTITY_CONTACT);
        g_assert_cmpuint(contacts->len, ==, 1);
        const Entity *contact = contacts->pdata[0];
        g_assert_null(contact->name);
        g_assert_null(entity_text(contact, ATTR_FACTORS));
        g_assert_cmpint(entity_get(contact, ATTR_FACING), ==,
                        level == 1 ? DIRECTION_N : DIRECTION_S);
        germans_play(game, "Anton move to 0605");
    }
}

static void
test_sides_may_alternate(void)
{
    g_autoptr(Game) game =
        game_new(GERMAN("Anton", "A", "0202", "S") FRENCH("Xavier", "R", "0909", "S"),
                 "'tables':{'alternate':true}");
    game_order(game, "allies", "Xavier move to 0910");
    germans_play(game, "Anton move to 0209");
    assert_unit(game, "Xavier", "0909 S 6-9-3");
    g_assert_cmpstr(game->world->calendar.next_label, ==, "14 August 1914, Allies");
    germans_play(game, "");
    assert_unit(game, "Anton", "0205 S 8-12-3");
    assert_unit(game, "Xavier", "0910 S 6-9-3");
}

static void
test_the_prize_or_points_win(void)
{
    g_autoptr(Game) prize = game_new(THREE, "'sides':[{'id':'germans','name':'Germans','prize':'"
                                            "Town'},{'id':'allies','name':'Allies'}]");
    germans_play(prize, "Anton move to Town");
    g_assert_cmpstr(prize->world->calendar.winner, ==, "germans");
    g_autoptr(Game) points = game_new(THREE GARRISON("S"), "'turns':1");
    game_dice(points, 3, 2, 4);
    germans_play(points, STORM);
    assert_event(points, "game_over", "'reason':'Points: Germans 0; Allies 7.'");
}

void
add_frame_tests(void)
{
    g_test_add_func("/frame/R2-german-a-steps", test_german_a_steps);
    g_test_add_func("/frame/R24-german-r-steps", test_german_r_steps);
    g_test_add_func("/frame/R25-german-lw-steps", test_german_lw_steps);
    g_test_add_func("/frame/R27-german-cavalry-steps", test_german_cavalry_steps);
    g_test_add_func("/frame/R28-french-r-steps", test_french_r_steps);
    g_test_add_func("/frame/R29-french-t-steps", test_french_t_steps);
    g_test_add_func("/frame/R30-french-cavalry-steps", test_french_cavalry_steps);
    g_test_add_func("/frame/R31-british-cavalry-division-steps",
                    test_british_cavalry_division_steps);
    g_test_add_func("/frame/R32-british-cavalry-brigade-steps", test_british_cavalry_brigade_steps);
    g_test_add_func("/frame/R33-belgian-corps-steps", test_belgian_corps_steps);
    g_test_add_func("/frame/R34-belgian-cavalry-steps", test_belgian_cavalry_steps);
    g_test_add_func("/frame/R35-dutch-lw-steps", test_dutch_lw_steps);
    g_test_add_func("/frame/R26-landwehr-example", test_landwehr_example);
    g_test_add_func("/frame/R22-wheeling-costs-a-point", test_wheeling_costs_a_point);
    g_test_add_func("/frame/R23-forward-is-free-with-one-turn", test_forward_is_free_with_one_turn);
    g_test_add_func("/frame/ground-enemies-and-stacks-shorten-a-move",
                    test_ground_enemies_and_stacks_shorten_a_move);
    g_test_add_func("/frame/idle-units-dig-in", test_idle_units_dig_in);
    g_test_add_func("/frame/the-cut-off-attack-at-half", test_the_cut_off_attack_at_half);
    g_test_add_func("/frame/neutrals-join-the-other-side", test_neutrals_join_the_other_side);
    g_test_add_func("/frame/fog-shows-one-nameless-force", test_fog_shows_one_nameless_force);
    g_test_add_func("/frame/sides-may-alternate", test_sides_may_alternate);
    g_test_add_func("/frame/the-prize-or-points-win", test_the_prize_or_points_win);
}
