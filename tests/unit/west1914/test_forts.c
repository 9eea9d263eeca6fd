/* Guns and forts. R numbers are those in docs/rules/1914.md. */
#include "rules/west1914/pieces.h"
#include "tests/unit/west1914/game.h"

static void
test_siege_guns_only_destroy_forts(void)
{
    g_autoptr(Front) front = front_new(
        GERMAN("Anton", "siege", "0605", "S") GERMAN("Berta", "R", "0605", "S") GARRISON("S"), "");
    g_autofree char *why_front = front_try(front, "germans", "Anton bombard Town");
    g_assert_nonnull(strstr(why_front, "no enemy forts"));
    front_play(front, "Anton attack Town");
    assert_event(front, "battle", NULL);
    assert_unit(front, "Xavier", "0606 S 6-9-3");
}

static void
test_one_fort_a_gun(void)
{
    g_autoptr(Front) one = front_new(GERMAN("Anton", "siege", "0605", "S"),
                                     "'fortresses':{'Town':'modern, old, old'}");
    front_play(one, "Anton bombard Town");
    g_assert_cmpstr(front_forts(one), ==, "modern, old");
    g_autoptr(Front) two =
        front_new(GERMAN("Anton", "siege", "0605", "S") GERMAN("Berta", "siege", "0605", "S"),
                  "'fortresses':{'Town':'modern, old, old'}");
    front_play(two, "Anton and Berta bombard Town");
    g_assert_cmpstr(front_forts(two), ==, "modern");
    g_autoptr(Front) same =
        front_new(GERMAN("Anton", "siege", "0605", "S") GERMAN("Berta", "siege", "0605", "S"),
                  "'fortresses':{'Town':'modern, old, old'}");
    front_play(same, "Anton and Berta bombard Town fort 2");
    g_assert_cmpstr(front_forts(same), ==, "modern, old");
}

static void
test_first_line_corps_fire(void)
{
    for (int roll = 4; roll <= 5; roll++) {
        g_autoptr(Front) front =
            front_new(GERMAN("Anton", "A", "0605", "S") GERMAN("Berta", "R", "0605", "S"),
                      "'fortresses':{'Town':'old, modern'}");
        g_autofree char *why_front = front_try(front, "germans", "Berta bombard Town");
        g_assert_nonnull(strstr(why_front, "no guns"));
        g_autofree char *die =
            g_strdup_printf("die bombard %s: %d", front_unit(front, "Anton")->id, roll);
        front_rule(front, die);
        front_play(front, "Anton bombard Town");
        g_assert_cmpstr(front_forts(front), ==, roll == 5 ? "modern" : "old, modern");
    }
}

static void
test_a_fallen_fort_plays_no_part(void)
{
    g_autoptr(Front) front =
        front_new(GERMAN("Anton", "A", "0605", "S") GERMAN("Berta", "R", "0605", "S")
                      GERMAN("Caesar", "siege", "0605", "S") GARRISON("S"),
                  "'fortresses':{'Town':'old'}");
    front_play(front, STORM);
    assert_event(front, "battle", "'attack':13,'fort':false,'odds_df':9,'left':'DF 9-11'");
}

static void
test_fort_alone_example(void)
{
    g_autoptr(Front) front = front_new(THREE, "'fortresses':{'Town':'old, old'}");
    front_dice(front, 3, 2, 4);
    front_play(front, STORM);
    assert_event(front, "battle", "'left':'DF 6-8','right':'2:1','defender_loss':1");
    g_assert_cmpstr(front_forts(front), ==, "old");
    assert_event(front, "advanced", NULL);
    g_autoptr(Front) last = front_new(THREE, "'fortresses':{'Town':'old'}");
    front_dice(last, 3, 2, 4);
    front_play(last, STORM);
    assert_unit(last, "Berta", "0606 S 5-8-3");
}

static void
test_fort_and_unit_example(void)
{
    g_autoptr(Front) front = front_new(THREE GARRISON("S"), "'fortresses':{'Town':'old, old'}");
    front_dice(front, 4, 4, 4);
    front_play(front, STORM);
    assert_event(front, "battle", "'odds_df':11,'left':'DF 12+','right':'1:1','defender_loss':1");
    g_assert_cmpstr(front_forts(front), ==, "old");
    assert_unit(front, "Xavier", "0606 S 6-9-3");
    g_autoptr(Front) weak =
        front_new(THREE FRENCH("Xavier", "cavalry", "0606", "S"), "'fortresses':{'Town':'old'}");
    front_play(weak, STORM);
    assert_event(weak, "battle", "'odds_df':6,'left':'DF 6-8'");
}

static void
test_forts_ignore_only_a_short_retreat(void)
{
    g_autoptr(Front) stays = front_new(THREE GARRISON("S"), "'fortresses':{'Town':'old'}");
    front_dice(stays, 6, 5, 6);
    front_play(stays, STORM);
    g_assert_cmpstr(front_forts(stays), ==, NULL);
    assert_unit(stays, "Xavier", "0606 S 6-9-3");
    g_autoptr(Front) goes =
        front_new(GERMAN("Anton", "A", "0605", "S") GERMAN("Berta", "A", "0605", "S")
                      GERMAN("Caesar", "A", "0605", "S") FRENCH("Xavier", "R", "0606", "S"),
                  "'fortresses':{'Town':'modern, modern'}");
    front_dice(goes, 6, 6, 6);
    front_play(goes, STORM);
    assert_unit(goes, "Xavier", "0608 S 4-7-3");
    assert_unit(goes, "Anton", "0605 S 6-9-3");
    g_assert_cmpstr(front_forts(goes), ==, "modern");
}

static void
test_an_uncovered_side_is_open(void)
{
    g_autoptr(Front) front =
        front_new(GERMAN("Anton", "R", "0605", "S"), "'fortresses':{'Town':'modern S SE'}");
    front_play(front, "Anton move to Town");
    assert_unit(front, "Anton", "0606 S 5-8-3");
    g_assert_cmpstr(front_forts(front), ==, NULL);
    g_autoptr(Front) covered =
        front_new(GERMAN("Anton", "R", "0605", "S"), "'fortresses':{'Town':'modern'}");
    front_play(covered, "Anton move to Town");
    assert_unit(covered, "Anton", "0605 S 5-8-3");
}

static void
test_an_attack_waits_for_the_guns(void)
{
    g_autoptr(Front) front = front_new(THREE, "'fortresses':{'Town':'old, old'}");
    front_play(front, STORM " maxforts 1");
    assert_event(front, "battle", NULL);
    assert_event(front, "lapsed", "'why':'too many forts still stood'");
}

static void
test_a_bad_fortress_is_named(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(front_read(THREE, "'fortresses':{'Town':'ancient','Twon':'old'}", &error));
    g_assert_nonnull(strstr(error->message, "Town: must list"));
    g_assert_nonnull(strstr(error->message, "Twon: the map has no such place"));
}

void
add_fort_tests(void)
{
    g_test_add_func("/forts/R12-siege-guns-only-destroy-forts", test_siege_guns_only_destroy_forts);
    g_test_add_func("/forts/R14-one-fort-a-gun", test_one_fort_a_gun);
    g_test_add_func("/forts/R15-first-line-corps-fire", test_first_line_corps_fire);
    g_test_add_func("/forts/R16-a-fallen-fort-plays-no-part", test_a_fallen_fort_plays_no_part);
    g_test_add_func("/forts/R17-R21-fort-alone-example", test_fort_alone_example);
    g_test_add_func("/forts/R18-R19-fort-and-unit-example", test_fort_and_unit_example);
    g_test_add_func("/forts/R20-forts-ignore-only-a-short-retreat",
                    test_forts_ignore_only_a_short_retreat);
    g_test_add_func("/forts/R21-an-uncovered-side-is-open", test_an_uncovered_side_is_open);
    g_test_add_func("/forts/an-attack-waits-for-the-guns", test_an_attack_waits_for_the_guns);
    g_test_add_func("/forts/a-bad-fortress-is-named", test_a_bad_fortress_is_named);
}
