#include "rules/normandy/plan.h"

#include "rules/kit/trace.h"
#include "rules/normandy/combat.h"
#include "rules/normandy/supply.h"

typedef struct {
    const Ground *known;
    Pace pace;
    RouteKind kind;
} RoutePricing;

/* Goes round the enemy where it can, and otherwise as far as he lets it. */
static GArray *
find_leg(Hex from, Hex to, gconstpointer data)
{
    const RoutePricing *way = data;
    GArray *route = route_find(way->known, &way->pace, from, to, way->kind);
    if (route == NULL && way->kind == ROUTE_AROUND && way->known->enemies->len > 0)
        return route_find(way->known, &way->pace, from, to, ROUTE_THROUGH);
    return route;
}

/* `via` may be NULL. */
static void
lay_route(Column *column, const Ground *known, const GArray *via, RouteKind kind)
{
    Itinerary itinerary = {pieces_hex(column->pieces), via, column->passed, column->to};
    g_clear_pointer(&column->route, g_array_unref);
    g_array_set_size(column->waypoints, 0);
    column->route =
        trace_route(itinerary, find_leg, &(RoutePricing){known, pace_of(column->pieces), kind},
                    column->waypoints);
}

/* Takes the line. With none, the column makes across country for the nearest base. */
static Column *
plan_homeward(const Ground *known, GPtrArray *pieces, GArray *line)
{
    if (line != NULL && route_first_enemy(known, line, 1) == HEX_NONE) {
        Column *column = column_new(pieces, hexes_last(line));
        column->route = line;
        return column;
    }
    g_autoptr(GArray) bases = supply_bases(known);
    Column *column = column_new(
        pieces, line != NULL ? hexes_last(line)
                             : hexes_nearest(known->board->grid, bases, pieces_hex(pieces)));
    g_clear_pointer(&line, g_array_unref);
    lay_route(column, known, NULL, ROUTE_AROUND);
    return column;
}

Column *
plan_withdrawal(const Ground *known, GPtrArray *pieces, int hexes)
{
    GArray *line = supply_line_alone(known, pieces_hex(pieces));
    if (line != NULL && line->len == 1)
        g_clear_pointer(&line, g_array_unref);
    Column *column = plan_homeward(known, pieces, line);
    if (column->route != NULL && column->route->len == 1)
        g_clear_pointer(&column->route, g_array_unref);
    if (column->route != NULL)
        g_array_set_size(column->route, MIN(column->route->len, (guint)hexes + 1));
    column->to = column->route != NULL ? hexes_last(column->route) : HEX_NONE;
    return column;
}

Column *
plan_retirement(const Ground *known, GPtrArray *pieces)
{
    g_autoptr(Supply) supply = supply_new(known);
    return plan_homeward(known, pieces, supply_refuge(supply, pieces_hex(pieces)));
}

int
plan_push_odds(const Order *order, const Board *board)
{
    return order_number(order, "odds", tables_of(board)->march.push_odds);
}

/* Straight at the enemy where the whole force could attack him at its odds, and otherwise round. */
static void
lay_push(Column *column, const Ground *known, const Order *order, const GArray *via,
         const GPtrArray *force)
{
    lay_route(column, known, via, ROUTE_THROUGH);
    Hex enemy = column->route != NULL ? route_first_enemy(known, column->route, 1) : HEX_NONE;
    if (enemy == HEX_NONE)
        return;
    g_autoptr(GPtrArray) believed = pieces_on(known->board, force);
    if (odds_estimate(believed, enemy) < plan_push_odds(order, known->board))
        lay_route(column, known, via, ROUTE_AROUND);
}

static Hex
exhausted_hex(const Entity *force, Hex here)
{
    g_autoptr(GPtrArray) pieces = force != NULL ? board_units_under(force) : NULL;
    Hex found = HEX_NONE;
    EACH (const Entity, piece, pieces) {
        if (entity_get(piece, ATTR_EXHAUSTED) > 0 && (found == HEX_NONE || piece->hex == here))
            found = piece->hex;
    }
    return found != HEX_NONE ? found : here;
}

static Hex
destination(const Order *order, const Entity *piece)
{
    const Board *board = piece->board;
    if (verb_of(order) == VERB_SUPPORT) {
        const Entity *force = order_entity(order, board, "force");
        return force != NULL ? main_body(force) : HEX_NONE;
    }
    if (verb_of(order) == VERB_RALLY)
        return exhausted_hex(order_entity(order, board, "force"), piece->hex);
    if (verb_of(order) == VERB_REJOIN && brigade_division(piece) != NULL)
        return brigade_division(piece)->hex;
    Hex to = order_hex(order, board->grid, "to");
    return to != HEX_NONE ? to : piece->hex;
}

static Column *
plan_column(const Ground *known, const Order *order, GPtrArray *pieces, guint passed,
            const GPtrArray *force)
{
    const Board *board = known->board;
    NormandyVerb verb = verb_of(order);
    if (verb == VERB_WITHDRAW && order_hex(order, board->grid, "to") == HEX_NONE)
        return plan_withdrawal(
            known, pieces, order_number(order, "hexes", tables_of(board)->march.withdraw_hexes));
    Column *column = column_new(pieces, destination(order, pieces->pdata[0]));
    column->passed = passed;
    column->target = verb == VERB_ATTACK ? column->to : HEX_NONE;
    column->forced = order->progress == NULL && order_flag(order, "forced");
    EACH (const Entity, piece, column->forced ? pieces : NULL)
        column->forced = !piece_is_weary(piece);
    g_autoptr(GArray) via = order_hexes(order, board->grid, "via");
    if (verb == VERB_PUSH)
        lay_push(column, known, order, via, force);
    else
        lay_route(column, known, via, ROUTE_AROUND);
    if (verb == VERB_SUPPORT && column->route != NULL && column->route->len > 1) {
        g_array_set_size(column->route, column->route->len - 1);
        column->to = hexes_last(column->route);
    }
    return column;
}

Column *
plan_onward(const Ground *known, const Order *order, GPtrArray *pieces, guint passed)
{
    Hex onward = order_hex(order, known->board->grid, "onward");
    Column *column = NULL;
    if (verb_of(order) == VERB_PUSH) {
        column = plan_column(known, order, pieces, passed, pieces);
    } else if (onward != HEX_NONE) {
        column = column_new(pieces, onward);
        lay_route(column, known, NULL, ROUTE_AROUND);
    }
    if (column != NULL)
        column->under_way = TRUE;
    return column;
}

/* Each piece gets a post, evenly spaced, in the order in which they already stand. */
static void
plan_line(const Ground *known, const Order *order, const GPtrArray *pieces, GPtrArray *columns)
{
    const Board *board = known->board;
    Hex from = order_hex(order, board->grid, "from"), to = order_hex(order, board->grid, "to");
    g_autoptr(GArray) posts = hexes_over_land(board->map, from, to);
    g_autoptr(GPtrArray) sorted = pieces_along(pieces, from, to);
    EACH (const Entity, piece, sorted) {
        g_autoptr(GPtrArray) alone = pieces_of_one(piece);
        Column *column = column_new(alone, hexes_spread(posts, piece_index, sorted->len));
        lay_route(column, known, NULL, ROUTE_AROUND);
        g_ptr_array_add(columns, column);
    }
}

GPtrArray *
plan_columns(const Ground *known, const Order *order, const GPtrArray *pieces)
{
    GPtrArray *columns = g_ptr_array_new_with_free_func((GDestroyNotify)column_free);
    if (verb_of(order) == VERB_LINE) {
        plan_line(known, order, pieces, columns);
        return columns;
    }
    g_autoptr(GPtrArray) stacks = pieces_by_hex(pieces);
    EACH (GPtrArray, stack, stacks) {
        while (stack->len > 0) {
            guint passed = progress_passed(order, stack->pdata[0]);
            g_autoptr(GPtrArray) group = g_ptr_array_new();
            for (guint i = 0; i < stack->len;) {
                if (progress_passed(order, stack->pdata[i]) == passed)
                    g_ptr_array_add(group, g_ptr_array_steal_index(stack, i));
                else
                    i++;
            }
            g_ptr_array_add(columns, plan_column(known, order, group, passed, pieces));
        }
    }
    return columns;
}
