/* The turns, and orders that last through them. */
#include "tests/unit/stprivat/setup.h"

#include "engine/fog/turn_times.h"
#include "rules/stprivat/stprivat.h"

static void
test_fourteen_phases_a_side_in_the_north(void)
{
    g_autoptr(Game) game = set_up(HISTORY, "|Canrobert|", "");
    g_assert_cmpstr(game->world->calendar.next_label, ==, "Set-up");
    play(game, 1);
    g_assert_cmpstr(game->world->calendar.next_label, ==, "14:00 to 14:30");
    play(game, 13);
    g_assert_cmpstr(game->world->calendar.next_label, ==, "20:30 to 21:00");
    g_assert_false(game->world->calendar.over);
    play(game, 1);
    g_assert_true(game->world->calendar.over);
}

static void
test_prussia_opens_and_france_closes(void)
{
    g_autoptr(Game) game = battle(WHOLE "+alternate", "|Canrobert|", "");
    g_assert_cmpstr(game->world->calendar.next_label, ==, "12:00, Prussians");
    play(game, 1);
    g_assert_cmpstr(game->world->calendar.next_label, ==, "12:30, French");
    play(game, 1);
    g_assert_cmpstr(game->world->calendar.next_label, ==, "12:30, Prussians");
    play(game, 33);
    g_assert_cmpstr(game->world->calendar.next_label, ==, "21:00, French");
    play(game, 1);
    g_assert_true(game->world->calendar.over);
}

static void
test_a_time_names_the_turn_that_it_begins(void)
{
    for (int alternate = 0; alternate <= 1; alternate++) {
        g_autoptr(Game) game =
            set_up(alternate ? HISTORY "+alternate" : HISTORY, "|Canrobert|", "");
        g_autoptr(View) view = world_view(game->world, FRENCH);
        play_to(game, 1630);
        EQ(turn_beginning_at(view, 1630), game->world->calendar.played + 1);
        EQ(turn_beginning_at(view, 1645), 0);
        EQ(turn_beginning_at(view, 1330), 0);
        EQ(turn_beginning_at(view, 2200), 0);
    }
}

static void
test_a_division_and_one_of_its_regiments(void)
{
    g_autoptr(Game) game = set_up(HISTORY QUIET, "|75th Ligne|91st Ligne|", "");
    game_order(game, FRENCH, "91st Ligne hold\n3rd Division move to 1901");
    play(game, 1);
    assert_at(game, "75th Ligne", "1911");
    play(game, 4);
    assert_at(game, "75th Ligne", "1901");
    assert_at(game, "91st Ligne", "1716");
    EQ(game->queue->len, 0);
}

static void
test_orders_name_squares_and_times(void)
{
    g_autoptr(Game) game = battle(HISTORY QUIET, "|Guard Fusiliers|Guard Jäger|", "");
    g_autofree char *forecast = game_forecast(game, PRUSSIANS, "1st Guard Division to B2");
    assert_contains(forecast, "at its head");
    assert_contains(forecast, "arrive at about 16:30");
    game_order(game, PRUSSIANS, "Guard Fusiliers to square B2\nGuard Jäger charge a1 at 3 pm");
    assert_refused(game, PRUSSIANS, "Guard Jäger charge A1 at 4:30", "runs from 14:00 to 21:00");
    g_assert_false(game_accepts(game, PRUSSIANS, "Guard Jäger to B6"));
    play(game, 2);
    assert_at(game, "Guard Jäger", "0130");
    play_to(game, 1700);
    assert_in(game, "B2", "Guard Fusiliers");
    assert_in(game, "A3", "Guard Jäger");
}

static void
test_a_contact_is_told_from_a_square(void)
{
    g_autoptr(Game) game = battle(HISTORY QUIET, "|Guard Fusiliers|26th Ligne|", "'fog':'side'");
    g_autofree char *refusal = game_try(game, PRUSSIANS, "Guard Fusiliers to C1");
    assert_contains(refusal, "both a square and a contact");
    g_autoptr(View) view = world_view(game->world, PRUSSIANS);
    g_autoptr(Order) square = game_parse(view, "Guard Fusiliers to square C1");
    g_autoptr(Order) contact = game_parse(view, "Guard Fusiliers to contact C1");
    g_assert_cmpstr(order_text(square, "to"), ==, "1504");
    g_assert_cmpstr(order_text(contact, "to"), ==, "1624");
}

static void
test_falling_back(void)
{
    g_autoptr(Game) game = battle(HISTORY QUIET, "|94th Ligne|75th Ligne|91st Ligne|", "");
    g_autofree char *forecast = game_forecast(game, FRENCH, "94th Ligne rally on 0816");
    assert_contains(forecast, "until worn");
    game_order(game, FRENCH,
               "94th fall back to 0816 if worn\n\n75th fall back to 2111\n\n91st rally on 1916");
    play(game, 1);
    assert_at(game, "94th Ligne", "0516");
    assert_at(game, "75th Ligne", "2111");
    game_order(game, FRENCH, "91st hold at all costs");
    game_rule(game, "set 94th Ligne stands 4");
    game_rule(game, "set 91st Ligne stands 4");
    play(game, 2);
    assert_at(game, "94th Ligne", "0816");
    assert_at(game, "91st Ligne", "1716");
}

static void
test_a_march_goes_straight(void)
{
    g_autoptr(Game) game = battle(HISTORY QUIET, "|1st Foot Guards|", "");
    game_order(game, PRUSSIANS, "1st Foot Guards move to 0515");
    play(game, 2);
    assert_at(game, "1st Foot Guards", "0318");
}

void
add_clock_tests(void)
{
    g_test_add_func("/st-privat/clock/P1-fourteen-phases-a-side-in-the-north",
                    test_fourteen_phases_a_side_in_the_north);
    g_test_add_func("/st-privat/clock/P1-prussia-opens-and-france-closes",
                    test_prussia_opens_and_france_closes);
    g_test_add_func("/st-privat/clock/a-time-names-the-turn-that-it-begins",
                    test_a_time_names_the_turn_that_it_begins);
    g_test_add_func("/st-privat/clock/a-division-and-one-of-its-regiments",
                    test_a_division_and_one_of_its_regiments);
    g_test_add_func("/st-privat/clock/orders-name-squares-and-times",
                    test_orders_name_squares_and_times);
    g_test_add_func("/st-privat/clock/a-contact-is-told-from-a-square",
                    test_a_contact_is_told_from_a_square);
    g_test_add_func("/st-privat/clock/falling-back-now-or-once-worn", test_falling_back);
    g_test_add_func("/st-privat/clock/a-march-goes-straight", test_a_march_goes_straight);
}
