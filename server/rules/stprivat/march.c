#include "rules/stprivat/march.h"

#include "engine/map/path.h"
#include "rules/stprivat/leaders.h"

enum {
    SUPPORT_BAND = 1,
    FOLLOWING_INCHES = 4,
    NEAR_ENOUGH = 6 /* inches from its goal, for a unit that can get no nearer */
};

March
privat_march_for(const Entity *unit, const Order *order)
{
    if (verb_of(order) == VERB_EXIT)
        return (March){.goal = hex_at(1, hex_row(unit->hex))};
    March march = {.goal = order_hex(order, unit->board->grid, "to"),
                   .halt = order_number(order, "halt", 0),
                   .planned = order->troops != NULL,
                   .in_company =
                       privat_is(unit, ARM_LEADER) && !g_str_equal(order->subject, unit->id)};
    if (verb_of(order) == VERB_CHARGE) {
        march.charging = privat_is_troops(unit);
        if (!march.charging)
            march.halt = privat_is(unit, ARM_LEADER) ? FOLLOWING_INCHES
                                                     : tables_of(unit->board)->bands[SUPPORT_BAND];
    }
    return march;
}

int
privat_allowance(const Entity *unit)
{
    const PrivatTables *tables = tables_of(unit->board);
    int inches = tables->guns;
    if (privat_is(unit, ARM_INFANTRY))
        inches = tables->foot;
    else if (privat_is(unit, ARM_CAVALRY) || privat_is(unit, ARM_LEADER) ||
             entity_get(unit, ATTR_KIT) == KIT_HORSE)
        inches = tables->horse;
    return entity_get(unit, ATTR_FORM) == FORM_COLUMN ? inches * 3 / 2 : inches;
}

/* That of the slowest of a leader's formation on the field. */
static int
company_allowance(const Entity *leader)
{
    int inches = privat_allowance(leader);
    g_autoptr(GPtrArray) units =
        board_units_under(leader->parent != NULL ? leader->parent : leader);
    EACH (const Entity, unit, units) {
        if (piece_is_on_map(unit))
            inches = MIN(inches, privat_allowance(unit));
    }
    return inches;
}

static int
step_cost(Hex from, Direction direction, Hex to, gconstpointer data)
{
    const Entity *unit = data;
    const Map *map = unit->board->map;
    Terrain terrain = map_terrain(map, to);
    if (terrain == TERRAIN_SEA || privat_enemy_at(unit, to) != NULL)
        return PATH_BLOCKED;
    return terrain == TERRAIN_FOREST && map_road(map, from, direction) == ROAD_NONE ? 2 * HEX_INCHES
                                                                                    : HEX_INCHES;
}

static gboolean
may_stop(const Entity *unit, Hex hex, March march)
{
    const Board *board = unit->board;
    int tether = entity_get(unit, ATTR_TETHER);
    if (tether > 0 && privat_inches(board, hex, entity_get(unit, ATTR_HOME)) > tether)
        return FALSE;
    if (march.on_hill && map_terrain(board->map, hex) != TERRAIN_HILLS)
        return FALSE;
    return privat_has_room(unit, hex);
}

gboolean
privat_has_room(const Entity *unit, Hex hex)
{
    const Entity *body = privat_body_at(unit->board, hex);
    if (!privat_is(unit, ARM_LEADER))
        return body == NULL;
    return !enemy_in(unit->board, unit->owner, hex);
}

void
privat_shift(Entity *unit, Hex hex)
{
    g_autoptr(GPtrArray) escort = privat_escort(unit);
    EACH (Entity, leader, escort)
        board_move(leader, hex);
    board_move(unit, hex);
}

/* The square of the straight line between two hexes, to scale. */
static int
as_the_crow_flies(const Grid *grid, Hex from, Hex to)
{
    int across = hex_column(from) - hex_column(to),
        down = hex_depth(grid, from) - hex_depth(grid, to);
    return 3 * across * across + down * down;
}

/* Of two hexes that leave as far to go, the one more in line with the goal, and then the cheaper.
 */
static gboolean
is_straighter(const Entity *unit, const Reach *reach, March march, Hex hex, Hex other)
{
    const Grid *grid = unit->board->grid;
    int gain =
        as_the_crow_flies(grid, other, march.goal) - as_the_crow_flies(grid, hex, march.goal);
    if (gain != 0 && other != unit->hex && privat_inches(unit->board, hex, march.goal) > march.halt)
        return gain > 0;
    return reach_cost(reach, hex) < reach_cost(reach, other);
}

GArray *
privat_route(const Entity *unit, March march)
{
    const Board *board = unit->board;
    int inches = march.in_company ? company_allowance(unit) : privat_allowance(unit);
    g_autoptr(Reach) reach = reach_new(board->grid, &unit->hex, 1, inches, step_cost, unit);
    g_autoptr(GArray) area = hex_area(board->grid, unit->hex, inches / HEX_INCHES);
    Hex best = unit->hex;
    int least = MAX(march.halt, privat_inches(board, best, march.goal));
    for (guint i = 0; i < area->len; i++) {
        Hex hex = g_array_index(area, Hex, i);
        int cost = reach_cost(reach, hex),
            left = MAX(march.halt, privat_inches(board, hex, march.goal));
        if (cost != PATH_BLOCKED &&
            (left < least || (left == least && is_straighter(unit, reach, march, hex, best))) &&
            may_stop(unit, hex, march)) {
            least = left;
            best = hex;
        }
    }
    return reach_path(reach, best);
}

void
privat_walk(Entity *unit, const GArray *path)
{
    if (path->len < 2)
        return;
    Hex end = g_array_index(path, Hex, path->len - 1);
    entity_set(unit, ATTR_FACING, (int)hex_bearing(unit->board->grid, unit->hex, end));
    EACH (const Entity, trench, board_at(unit->board, end)) {
        if (trench->kind == ENTITY_MARKER && trench->owner == unit->owner)
            entity_set(unit, ATTR_FACING, entity_get(trench, ATTR_FACING));
    }
    privat_shift(unit, end);
    if (privat_is(unit, ARM_ARTILLERY))
        entity_set(unit, ATTR_FORM, FORM_LIMBERED);
    else if (entity_get(unit, ATTR_FORM) == FORM_LYING)
        entity_set(unit, ATTR_FORM, FORM_LINE);
}

gboolean
privat_has_taken(const Entity *unit, March march)
{
    const Entity *holder = privat_body_at(unit->board, march.goal);
    return (march.charging || march.planned) && holder != NULL && holder->owner == unit->owner &&
           privat_inches(unit->board, unit->hex, march.goal) <= NEAR_ENOUGH;
}

gboolean
privat_has_arrived(const Entity *unit, March march, gboolean stirred)
{
    int left = privat_inches(unit->board, unit->hex, march.goal);
    return left <= march.halt + (march.charging || stirred ? 0 : NEAR_ENOUGH) ||
           (march.planned && privat_has_taken(unit, march));
}

int
privat_needs(const Entity *unit)
{
    if (privat_is(unit, ARM_LEADER))
        return 1;
    return tables_of(unit->board)->needs[privat_wear(unit)] -
           (entity_get(unit, ATTR_QUALITY) == QUALITY_EXCEPTIONAL || privat_is_led(unit, TRUE));
}

Entity *
privat_quarry(const Entity *unit, Hex goal)
{
    Entity *best = NULL;
    int least = privat_inches(unit->board, unit->hex, goal);
    for (Direction way = 0; way < DIRECTIONS; way++) {
        Hex hex = hex_neighbour(unit->board->grid, unit->hex, way);
        Entity *enemy = hex != HEX_NONE ? privat_enemy_at(unit, hex) : NULL;
        if (enemy != NULL && privat_inches(unit->board, hex, goal) < least) {
            least = privat_inches(unit->board, hex, goal);
            best = enemy;
        }
    }
    return best;
}
