#include "rules/stprivat/march.h"

#include "engine/path.h"

enum {
    SUPPORT_BAND = 1,
    FOLLOWING_INCHES = 4
};

March
privat_march_for(const Entity *unit, const Order *order)
{
    if (privat_says(order, DO_EXIT))
        return (March){.goal = hex_at(1, hex_row(unit->hex))};
    March march = {.goal = order_hex(order, unit->board->grid, "to"),
                   .halt = order_number(order, "halt", 0)};
    if (privat_says(order, DO_CHARGE)) {
        march.charging = privat_is_troops(unit);
        if (!march.charging)
            march.halt = privat_is(unit, ARM_LEADER)
                             ? FOLLOWING_INCHES
                             : privat_tables(unit->board)->bands[SUPPORT_BAND];
    }
    return march;
}

static int
allowance(const Entity *unit)
{
    const PrivatTables *tables = privat_tables(unit->board);
    int inches = tables->guns;
    if (privat_is(unit, ARM_INFANTRY))
        inches = tables->foot;
    else if (privat_is(unit, ARM_CAVALRY) || privat_is(unit, ARM_LEADER) ||
             entity_get(unit, UNIT_KIT) == KIT_HORSE)
        inches = tables->horse;
    return entity_get(unit, UNIT_FORM) == FORM_COLUMN ? inches * 3 / 2 : inches;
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
    int tether = entity_get(unit, UNIT_TETHER);
    if (tether > 0 && privat_inches(board, hex, entity_get(unit, UNIT_HOME)) > tether)
        return FALSE;
    if (march.on_hill && map_terrain(board->map, hex) != TERRAIN_HILLS)
        return FALSE;
    if (!privat_is(unit, ARM_LEADER))
        return privat_body_at(board, hex) == NULL;
    EACH (const Entity, other, board_at(board, hex)) {
        if ((other->kind == ENTITY_UNIT || other->kind == ENTITY_CONTACT) &&
            other->owner != unit->owner)
            return FALSE;
    }
    return TRUE;
}

GArray *
privat_route(const Entity *unit, March march)
{
    const Board *board = unit->board;
    int inches = allowance(unit);
    g_autoptr(Reach) reach = reach_new(board->grid, &unit->hex, 1, inches, step_cost, unit);
    g_autoptr(GArray) area = hex_area(board->grid, unit->hex, inches / HEX_INCHES);
    Hex best = unit->hex;
    int least = MAX(march.halt, privat_inches(board, best, march.goal));
    for (guint i = 0; i < area->len; i++) {
        Hex hex = g_array_index(area, Hex, i);
        int cost = reach_cost(reach, hex),
            left = MAX(march.halt, privat_inches(board, hex, march.goal));
        if (cost != PATH_BLOCKED &&
            (left < least || (left == least && cost < reach_cost(reach, best))) &&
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
    entity_set(unit, UNIT_FACING, (int)privat_bearing(unit->board, unit->hex, end));
    board_move(unit, end);
    if (privat_is(unit, ARM_ARTILLERY))
        entity_set(unit, UNIT_FORM, FORM_LIMBERED);
    else if (entity_get(unit, UNIT_FORM) == FORM_LYING)
        entity_set(unit, UNIT_FORM, FORM_LINE);
}

/* A leader commands all that is under his formation, so an army's commands any of its units. */
static gboolean
is_led(const Entity *unit)
{
    EACH (const Entity, leader, board_all(unit->board, ENTITY_UNIT)) {
        if (privat_is(leader, ARM_LEADER) && privat_on_table(leader) &&
            entity_get(leader, UNIT_QUALITY) != QUALITY_POOR &&
            entity_is_under(unit, leader->parent != NULL ? leader->parent : leader->owner) &&
            privat_inches(unit->board, unit->hex, leader->hex) <=
                privat_tables(unit->board)->leader_range)
            return TRUE;
    }
    return FALSE;
}

int
privat_needs(const Entity *unit)
{
    if (privat_is(unit, ARM_LEADER))
        return 1;
    return privat_tables(unit->board)->needs[privat_wear(unit)] -
           (entity_get(unit, UNIT_QUALITY) == QUALITY_EXCEPTIONAL || is_led(unit));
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
