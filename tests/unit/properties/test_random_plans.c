/* Both sides give random plans, turn after turn. One game stays in memory. In its twin, the World
 * and every order are stored and read back before each turn. */
#include "common/json/json_diff.h"
#include "engine/model/pieces.h"
#include "engine/turn/queue.h"
#include "engine/turn/turn.h"
#include "tests/unit/properties/properties.h"
#include "tests/unit/properties/random_plan.h"

enum {
    PLANS_A_TURN = 5, /* for each side */
};

static GPtrArray *
write_plans(GRand *random, const World *world, gint64 *last_id)
{
    GPtrArray *orders = orders_new();
    EACH (const Entity, side, board_all(world->board, ENTITY_SIDE)) {
        g_autoptr(View) view = world_view(world, side->id);
        g_autoptr(GPtrArray) enemies = pieces_on_map(side_enemy(side));
        for (int i = 0; i < PLANS_A_TURN && calendar_side_orders(&world->calendar, side->id); i++) {
            Order *order = random_plan(random, view, enemies);
            if (order == NULL)
                break;
            order->id = ++*last_id;
            g_ptr_array_add(orders, order);
        }
    }
    return orders;
}

static World *
play(World *world, const GPtrArray *orders, gboolean through_storage)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(World) before = world;
    if (through_storage) {
        g_autoptr(GBytes) packed = world_pack(world);
        before = world_unpack(packed, world->board->scenario_data, WORLD_POSITION, &error);
        g_assert_no_error(error);
        world_free(world);
    }
    g_autoptr(GPtrArray) queue = queue_new(before->carried);
    EACH (const Order, order, orders) {
        json_auto_t *json = order_to_json(order);
        g_autoptr(Order) read = order_from_json(before->board->rules, json, &error);
        g_assert_no_error(error);
        g_assert_true(order_same(read, order));
        queue_add(queue, through_storage ? read : order, NULL);
    }
    g_autoptr(GPtrArray) answers = rulings_new();
    for (;;) {
        g_autoptr(Turn) turn = turn_play(before, queue, answers, "plans");
        if (turn->question == NULL)
            return turn_finish(g_steal_pointer(&turn));
        g_assert_cmpuint(answers->len, <, PLANS_A_TURN);
        g_ptr_array_add(answers,
                        ruling_new(RULING_ANSWER, json_pack("{s:s, s:s}", "question",
                                                            turn->question_key, "text", "1")));
    }
}

static int
count_events(const World *world, EngineEvent type)
{
    int count = 0;
    EACH (const Event, event, world->events)
        count += event->type == &engine_events[type];
    return count;
}

void
test_random_plans(gconstpointer scenario)
{
    g_autoptr(Board) opening = opening_board(scenario);
    int fired = 0;
    for (int game = 1; game <= games_to_play(); game++) {
        g_autoptr(GRand) random = g_rand_new_with_seed((guint32)game);
        g_autoptr(World) kept = turn_start(board_copy(opening), "plans");
        g_autoptr(World) stored = world_copy(kept);
        gint64 last_id = 0;
        for (int turn = 1; turn <= turns_to_play() / 4 && !kept->calendar.over; turn++) {
            g_autoptr(GPtrArray) orders = write_plans(random, kept, &last_id);
            kept = play(kept, orders, FALSE);
            stored = play(stored, orders, TRUE);
            json_auto_t *expected = world_to_json(kept);
            json_auto_t *found = world_to_json(stored);
            g_autofree char *difference = json_difference(found, expected);
            g_assert_cmpstr(difference, ==, NULL);
            assert_world_is_sound(kept);
            fired += count_events(kept, ENGINE_EVENT_PLAN_FIRED);
        }
    }
    g_assert_cmpint(fired, >, 0);
}
