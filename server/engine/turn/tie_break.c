#include "engine/turn/tie_break.h"

#include "common/json/json_get.h"
#include "engine/turn/dice.h"

#define PURPOSE "sequence"

enum {
    SIDES = 1000000,
};

typedef struct {
    const char *subject;
    json_int_t value;
} Lot;

json_t *
tie_break_roll(const char *seed, int turn, const GPtrArray *queue, const GPtrArray *subjects)
{
    json_t *lots = json_array();
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Order, order, queue) {
        char *subject = subjects->pdata[order_index];
        if (subject == NULL)
            continue;
        json_t *ids = g_hash_table_lookup(lists, subject);
        if (ids == NULL) {
            g_hash_table_insert(lists, subject, ids = json_array());
            json_array_append_new(lots, json_pack("{s:s, s:s, s:i, s:i, s:o}", "purpose", PURPOSE,
                                                  "subject", subject, "sides", SIDES, "value",
                                                  dice_roll(seed, turn, PURPOSE, subject, SIDES),
                                                  "orders", ids));
        }
        json_array_append_new(ids, json_integer(order->id));
    }
    return lots;
}

static gint
compare_orders(gconstpointer a, gconstpointer b, gpointer lot_by_id)
{
    const Order *first = *(const Order *const *)a;
    const Order *second = *(const Order *const *)b;
    const Lot *one = g_hash_table_lookup(lot_by_id, &first->id);
    const Lot *other = g_hash_table_lookup(lot_by_id, &second->id);
    if (one == NULL || other == NULL)
        return (one == NULL) - (other == NULL);
    if (one == other)
        return (first->id > second->id) - (first->id < second->id);
    return one->value != other->value ? (one->value > other->value) - (one->value < other->value)
                                      : g_strcmp0(one->subject, other->subject);
}

void
tie_break_apply(const json_t *lots, GPtrArray *queue)
{
    g_autoptr(GHashTable) lot_by_id =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autofree Lot *read = g_new(Lot, json_array_size(lots));
    for (size_t i = 0; i < json_array_size(lots); i++) {
        json_t *lot = json_array_get(lots, i);
        read[i] =
            (Lot){json_text_of(lot, "subject"), json_integer_value(json_object_get(lot, "value"))};
        const json_t *ids = json_object_get(lot, "orders");
        for (size_t j = 0; j < json_array_size(ids); j++) {
            gint64 id = json_integer_value(json_array_get(ids, j));
            g_hash_table_insert(lot_by_id, g_memdup2(&id, sizeof id), &read[i]);
        }
    }
    /* GLib's sort is stable. */
    g_ptr_array_sort_with_data(queue, compare_orders, lot_by_id);
}
