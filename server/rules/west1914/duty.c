#include "rules/west1914/duty.h"

/* Lower prevails. G_MAXINT if the order is not for this unit. */
static int
claim(const Entity *unit, const Order *order)
{
    if (json_object_size(order->progress) > 0 && json_object_get(order->progress, unit->id) == NULL)
        return G_MAXINT;
    int rank = order->progress != NULL ? 1000 : 0;
    for (const Entity *command = unit; command != NULL; command = command->parent, rank++) {
        if (g_strcmp0(command->id, order->subject) == 0)
            return rank;
    }
    return G_MAXINT;
}

GPtrArray *
west_troops(const Board *board, const GPtrArray *orders, const Order *order)
{
    const Entity *subject = board_find(board, order->subject);
    g_autoptr(GPtrArray) units = subject != NULL ? board_units_under(subject) : NULL;
    GPtrArray *troops = g_ptr_array_new();
    EACH (Entity, unit, units) {
        int own = claim(unit, order);
        gboolean obeys =
            own != G_MAXINT && piece_is_on_map(unit) && g_str_equal(unit->owner->id, order->side);
        gboolean later = FALSE;
        EACH (const Order, other, orders) {
            if (other != order && g_str_equal(other->verb->slot, order->verb->slot) &&
                claim(unit, other) < own + later)
                obeys = FALSE;
            later = later || other == order;
            if (!obeys)
                break;
        }
        if (obeys)
            g_ptr_array_add(troops, unit);
    }
    return troops;
}
