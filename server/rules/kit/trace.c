#include "rules/kit/trace.h"

Reach *
trace_reach(const Grid *grid, const GArray *sources, int budget, StepCost cost, gconstpointer data)
{
    return reach_new(grid, (const Hex *)(gconstpointer)sources->data, sources->len, budget, cost,
                     data);
}

Reach *
trace_supply(const Entity *side, const GArray *sources, int range, StepCost cost)
{
    return trace_reach(side->board->grid, sources, range, cost, side);
}

gboolean
trace_is_cut(const Reach *supply, const Entity *piece)
{
    return piece_is_on_map(piece) && reach_cost(supply, piece->hex) == PATH_BLOCKED;
}

GArray *
trace_route(Itinerary itinerary, LegFinder find, gconstpointer data, GArray *marks)
{
    guint count = itinerary.via != NULL ? itinerary.via->len : 0;
    if (itinerary.passed >= count)
        return find(itinerary.from, itinerary.to, data);
    g_autoptr(GArray) route = hexes_new();
    g_array_append_val(route, itinerary.from);
    for (guint i = MIN(itinerary.passed, count); i <= count; i++) {
        Hex stop = i < count ? hexes_at(itinerary.via, i) : itinerary.to;
        g_autoptr(GArray) leg = find(hexes_last(route), stop, data);
        if (leg == NULL)
            return NULL;
        g_array_append_vals(route, &g_array_index(leg, Hex, 0) + 1, leg->len - 1);
        guint end = route->len - 1;
        if (i < count && marks != NULL)
            g_array_append_val(marks, end);
    }
    return g_steal_pointer(&route);
}

guint
trace_marks_reached(const GArray *marks, guint at)
{
    guint count = 0;
    while (count < marks->len && g_array_index(marks, guint, count) <= at)
        count++;
    return count;
}

gboolean
trace_is_near_enough(const Entity *unit, const Order *order, gboolean stirred)
{
    const Grid *grid = unit->board->grid;
    return order->troops != NULL &&
           hex_distance(grid, unit->hex, order_hex(order, grid, "to")) <=
               (g_hash_table_size(order->troops) > 1 ? 2 : 1) + (stirred ? 0 : 2);
}
