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
    g_assert_true(queue_cancel(queue, 2));
    g_assert_false(queue_cancel(queue, 2));
    assert_ids(queue, "4");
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

void
add_queue_tests(void)
{
    g_test_add_func("/queue/an-amended-order-goes-to-the-back", test_amending);
    g_test_add_func("/queue/carried-and-filed-orders-run-last", test_old_orders_run_last);
    g_test_add_func("/order/is-said-back", test_said_back);
}
