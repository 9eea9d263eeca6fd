#include "tests/unit/engine/fixture.h"

static void
assert_ids(const GPtrArray *queue, const char *expected)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    EACH (const Order, order, queue)
        g_string_append_printf(ids, "%d", (int)order->id);
    g_assert_cmpstr(ids->str, ==, expected);
}

static void
test_amending(void)
{
    g_autoptr(GPtrArray) queue = queue_new(NULL);
    g_assert_cmpint(duel_queue(queue, 1, DUEL_STEP, "red/pikes", "0101"), ==, QUEUE_ADDED);
    duel_queue(queue, 2, DUEL_STEP, "blue/lancers", "0101");
    g_assert_cmpint(duel_queue(queue, 3, DUEL_STEP, "red/pikes", "0101"), ==, QUEUE_KEPT);
    assert_ids(queue, "12");
    g_assert_cmpint(duel_queue(queue, 4, DUEL_RAID, "red/pikes", "0203"), ==, QUEUE_REPLACED);
    assert_ids(queue, "24");
}

static void
test_old_orders_run_last(void)
{
    g_autoptr(GPtrArray) carried = orders_new();
    g_ptr_array_add(carried, duel_order(1, DUEL_STEP, "red/pikes", "0901"));
    g_ptr_array_add(carried, duel_order(3, DUEL_STEP, "blue/millers", "0901"));
    EACH (Order, order, carried)
        order->progress = json_object();
    g_autoptr(GPtrArray) queue = queue_new(carried);
    g_autoptr(Order) ahead = duel_order(2, DUEL_STEP, "blue/dragoons", "0901");
    ahead->ahead = TRUE;
    queue_add(queue, ahead, NULL);
    duel_queue(queue, 4, DUEL_STEP, "blue/lancers", "0101");
    assert_ids(queue, "4123");
    g_assert_cmpint(duel_queue(queue, 5, DUEL_STEP, "red/pikes", "0901"), ==, QUEUE_REPLACED);
    assert_ids(queue, "4523");
}

static void
test_said_back(void)
{
    g_autoptr(World) world = duel_start();
    g_autoptr(Order) order = duel_order(1, DUEL_STEP, "red/pikes", "0402");
    g_autofree char *text = order_describe(order, world->board);
    g_assert_cmpstr(text, ==, "Pikes step to Mill (0402)");
    g_autofree char *json = dumped(order_to_public_json(order, world->board));
    g_assert_cmpstr(json, ==, "{\"verb\":\"step\",\"unit\":\"Pikes\",\"to\":\"0402\"}");
}

static Order *
any_order(GRand *rand, gint64 id)
{
    static const char *const units[] = {"red/pikes", "blue/lancers", "blue/dragoons"};
    Order *order = duel_order(id, g_rand_boolean(rand) ? DUEL_STEP : DUEL_RAID,
                              units[g_rand_int_range(rand, 0, G_N_ELEMENTS(units))],
                              g_rand_boolean(rand) ? "0101" : "0203");
    order->ahead = g_rand_int_range(rand, 0, 4) == 0;
    return order;
}

static void
test_maker_agrees(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GPtrArray) carried = orders_new();
        for (int i = 0; i < round % 5; i++) {
            Order *order = any_order(rand, 20 + 2 * i);
            order->progress = json_object();
            g_ptr_array_add(carried, order);
        }
        g_autoptr(GPtrArray) queue = queue_new(carried);
        QueueMaker *maker = queue_maker_new(carried);
        for (int i = 0; i < round % 9; i++) {
            g_autoptr(Order) order = any_order(rand, 19 + 2 * i);
            guint at = 0;
            if (g_rand_int_range(rand, 0, 4) > 0) {
                queue_add(queue, order, NULL);
                queue_maker_add(maker, order_copy(order));
                continue;
            }
            if (g_ptr_array_find_with_equal_func(queue, order, (GEqualFunc)order_same, &at))
                g_ptr_array_remove_index(queue, at);
            queue_maker_cancel(maker, order);
        }
        g_autoptr(GPtrArray) made = queue_maker_finish(maker);
        g_assert_cmpuint(made->len, ==, queue->len);
        EACH (const Order, order, queue)
            g_assert_cmpint(((const Order *)made->pdata[order_index])->id, ==, order->id);
    }
}

void
add_queue_tests(void)
{
    g_test_add_func("/queue/an-amended-order-goes-to-the-back", test_amending);
    g_test_add_func("/queue/carried-and-filed-orders-run-last", test_old_orders_run_last);
    g_test_add_func("/queue/the-maker-agrees-with-adding-one-by-one", test_maker_agrees);
    g_test_add_func("/order/is-said-back", test_said_back);
}
