#include "engine/queue.h"

static gboolean
is_fresh(const Order *order)
{
    return order->progress == NULL && !order->ahead;
}

static gboolean
runs_before(const Order *a, const Order *b)
{
    if (is_fresh(a) || is_fresh(b))
        return !is_fresh(b);
    return a->id < b->id;
}

static void
insert(GPtrArray *queue, const Order *order)
{
    guint at = queue->len;
    while (at > 0 && runs_before(order, queue->pdata[at - 1]))
        at--;
    g_ptr_array_insert(queue, (gint)at, order_copy(order));
}

GPtrArray *
queue_new(const GPtrArray *carried)
{
    GPtrArray *queue = orders_new();
    EACH (const Order, order, carried)
        insert(queue, order);
    return queue;
}

QueueResult
queue_add(GPtrArray *queue, const Order *order, Order **replaced)
{
    g_autoptr(Order) old = NULL;
    if (replaced != NULL)
        *replaced = NULL;
    for (guint i = 0; i < queue->len && old == NULL; i++) {
        const Order *earlier = queue->pdata[i];
        gboolean same = order_same(order, earlier);
        if (same && is_fresh(earlier))
            return QUEUE_KEPT;
        if (same || order_replaces(order, earlier))
            old = g_ptr_array_steal_index(queue, i);
    }
    insert(queue, order);
    if (old == NULL)
        return QUEUE_ADDED;
    if (replaced != NULL)
        *replaced = g_steal_pointer(&old);
    return QUEUE_REPLACED;
}

gboolean
queue_cancel(GPtrArray *queue, gint64 id)
{
    for (guint i = 0; i < queue->len; i++) {
        if (((const Order *)queue->pdata[i])->id == id) {
            g_ptr_array_remove_index(queue, i);
            return TRUE;
        }
    }
    return FALSE;
}

GPtrArray *
queue_of_side(const GPtrArray *queue, const char *side)
{
    GPtrArray *own = orders_new();
    EACH (const Order, order, queue) {
        if (g_str_equal(order->side, side))
            g_ptr_array_add(own, order_copy(order));
    }
    return own;
}
