#include "rules/marlborough/ground.h"

/* How many MP a route will spend to avoid a barred hex. */
enum {
    DETOUR = 8
};

Entity *
marl_fortress(const Entity *side, Hex hex)
{
    Entity *place = board_place_at(side->board, hex);
    return place != NULL && place->owner == side && entity_get(place, ML_WALLS) > 0 &&
                   !entity_get(place, ML_DISMANTLED)
               ? place
               : NULL;
}

gboolean
marl_is_free(const Entity *side, const Entity *place)
{
    return place != NULL && place->owner == side && !marl_has_troops(marl_enemy(side), place->hex);
}

int
marl_worth(const Entity *side, const Entity *place)
{
    return entity_get(place, entity_get(side, ML_CROWN) ? ML_TO_FRANCE : ML_TO_ALLIES);
}

int
marl_siege_total(const Entity *place)
{
    return entity_get(place, ML_WALLS) * marl_tables(place->board)->siege_points_per_sp +
           entity_get(place, ML_GARRISON);
}

gboolean
marl_has_work(const Entity *side, int work, Hex hex)
{
    const GArray *hexes = entity_hexes(side, work);
    for (guint i = 0; i < hexes->len; i++) {
        if (g_array_index(hexes, Hex, i) == hex)
            return TRUE;
    }
    return FALSE;
}

void
marl_set_work(Entity *side, int work, Hex hex, gboolean stands)
{
    const GArray *before = entity_hexes(side, work);
    g_autoptr(GArray) after = g_array_new(FALSE, FALSE, sizeof(Hex));
    for (guint i = 0; i < before->len; i++) {
        if (g_array_index(before, Hex, i) != hex)
            g_array_append_val(after, g_array_index(before, Hex, i));
    }
    if (stands)
        g_array_append_val(after, hex);
    entity_set_hexes(side, work, after);
}

static gboolean
has_any_work(const Entity *side, Hex hex)
{
    return marl_has_work(side, ML_LINES, hex) || marl_has_work(side, ML_STRONGPOINTS, hex);
}

gboolean
marl_is_shelter(const Entity *side, Hex hex)
{
    return marl_is_free(side, marl_fortress(side, hex)) || has_any_work(side, hex);
}

gboolean
marl_is_barred(const Entity *side, Hex hex)
{
    const Entity *enemy = marl_enemy(side);
    return marl_has_troops(enemy, hex) || has_any_work(enemy, hex);
}

gboolean
marl_is_major_river(const Board *board, const char *river)
{
    return river != NULL && g_ptr_array_find_with_equal_func(marl_tables(board)->major_rivers,
                                                             river, g_str_equal, NULL);
}

int
marl_ground_cost(Hex from, Direction direction, Hex to, gconstpointer side)
{
    const Board *board = ((const Entity *)side)->board;
    const MarlTables *tables = marl_tables(board);
    Terrain terrain = map_terrain(board->map, to);
    if (terrain == TERRAIN_SEA)
        return PATH_BLOCKED;
    int cost = terrain == TERRAIN_CLEAR ? 1 : tables->rough_mp;
    const char *river = map_river(board->map, from, direction);
    if (river == NULL || map_road(board->map, from, direction) != ROAD_NONE)
        return cost;
    return cost +
           (marl_is_major_river(board, river) ? tables->major_river_mp : tables->minor_river_mp);
}

static int
step_cost(Hex from, Direction direction, Hex to, const Entity *side)
{
    int cost = marl_ground_cost(from, direction, to, side);
    return cost == PATH_BLOCKED ? cost : cost + (marl_fortress(marl_enemy(side), from) != NULL);
}

int
marl_step(const Entity *side, Hex from, Hex to)
{
    return step_cost(from, hex_direction(side->board->grid, from, to), to, side);
}

int
marl_march_cost(Hex from, Direction direction, Hex to, gconstpointer side)
{
    return marl_is_barred(side, to) ? PATH_BLOCKED : step_cost(from, direction, to, side);
}

static int
route_cost(Hex from, Direction direction, Hex to, gconstpointer side)
{
    int cost = step_cost(from, direction, to, side);
    return cost == PATH_BLOCKED ? cost : cost + DETOUR * marl_is_barred(side, to);
}

/* TRUE in or beside a free fortress of the side's enemy. */
static gboolean
is_commanded(const Entity *side, Hex hex)
{
    const Entity *enemy = marl_enemy(side);
    for (Direction way = 0; way <= DIRECTIONS; way++) {
        Hex near = way == DIRECTIONS ? hex : hex_neighbour(side->board->grid, hex, way);
        if (near != HEX_NONE && marl_is_free(enemy, marl_fortress(enemy, near)))
            return TRUE;
    }
    return FALSE;
}

int
marl_intercept_cost(Hex from, Direction direction, Hex to, gconstpointer side)
{
    return is_commanded(side, to) ? PATH_BLOCKED : marl_march_cost(from, direction, to, side);
}

static int
supply_cost(Hex from, Direction direction, Hex to, gconstpointer side)
{
    if (marl_is_barred(side, to) ||
        (is_commanded(side, to) && !marl_has_troops(side, to) && marl_fortress(side, to) == NULL))
        return PATH_BLOCKED;
    return marl_ground_cost(from, direction, to, side);
}

GArray *
marl_route(const Entity *unit, const Order *order, guint passed)
{
    const Grid *grid = unit->board->grid;
    g_autoptr(GArray) stops = order_hexes(order, grid, "via");
    Hex to = order_hex(order, grid, "to");
    g_array_append_val(stops, to);
    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(Hex));
    g_array_append_val(way, unit->hex);
    for (guint i = passed; i < stops->len; i++) {
        g_autoptr(GArray) leg = path_find(grid, g_array_index(way, Hex, way->len - 1),
                                          g_array_index(stops, Hex, i), route_cost, unit->owner);
        if (leg == NULL)
            return NULL;
        g_array_append_vals(way, &g_array_index(leg, Hex, 1), leg->len - 1);
    }
    return g_steal_pointer(&way);
}

typedef struct {
    const Entity *side;
    Hex from;
    int nation;
} Search;

static int
back_cost(Hex from, Direction direction, Hex to, gconstpointer data)
{
    const Entity *side = ((const Search *)data)->side;
    return marl_fortress(marl_enemy(side), to) != NULL ? PATH_BLOCKED
                                                       : marl_march_cost(from, direction, to, side);
}

static gboolean
is_other_shelter(Hex hex, gconstpointer data)
{
    const Search *search = data;
    return hex != search->from && marl_is_shelter(search->side, hex);
}

GArray *
marl_way_back(const Entity *side, Hex from)
{
    return path_find_nearest(side->board->grid, from, is_other_shelter, back_cost,
                             &(Search){.side = side, .from = from});
}

guint
marl_steps_within(const Entity *side, const GArray *way, int mp, int *spent)
{
    guint steps = 0;
    for (*spent = 0; steps + 1 < way->len; steps++) {
        int cost =
            marl_step(side, g_array_index(way, Hex, steps), g_array_index(way, Hex, steps + 1));
        if (*spent + cost > mp)
            break;
        *spent += cost;
    }
    return steps;
}

static int
trace_cost(Hex from, Direction direction, Hex to, gconstpointer data)
{
    return supply_cost(from, direction, to, ((const Search *)data)->side);
}

static gboolean
is_source(Hex hex, gconstpointer data)
{
    const Search *search = data;
    const Entity *place = board_place_at(search->side->board, hex);
    if (!marl_is_free(search->side, place))
        return FALSE;
    if (search->nation == MARL_BRITISH)
        return entity_get(place, ML_PORT) && marl_fortress(search->side, hex) != NULL;
    if (search->nation == MARL_AUSTRIAN)
        return entity_get(place, ML_CAPITAL) == 1 + MARL_AUSTRIAN;
    return marl_worth(search->side, place) > 0;
}

GArray *
marl_depots(const Entity *side)
{
    GArray *depots = g_array_new(FALSE, FALSE, sizeof(Hex));
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE)) {
        if (entity_get(place, ML_MAGAZINE) != MARL_PRIMARY || !marl_is_free(side, place))
            continue;
        Search search = {.side = side, .nation = entity_get(place, ML_STORES)};
        g_autoptr(GArray) way =
            path_find_nearest(side->board->grid, place->hex, is_source, trace_cost, &search);
        if (way != NULL)
            g_array_append_val(depots, place->hex);
    }
    g_autoptr(Reach) fed = marl_supply(side, depots);
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE)) {
        if (entity_get(place, ML_MAGAZINE) == MARL_SECONDARY && marl_is_free(side, place) &&
            reach_cost(fed, place->hex) != PATH_BLOCKED)
            g_array_append_val(depots, place->hex);
    }
    return depots;
}

Reach *
marl_supply(const Entity *side, const GArray *depots)
{
    return reach_new(side->board->grid, (const Hex *)(gconstpointer)depots->data, depots->len,
                     marl_tables(side->board)->supply_mp, supply_cost, side);
}
