/* A search over states, since what a unit may still do depends on whether it has left the road and
 * whether it has slipped through a zone of control. */
#include "rules/marne/route.h"

#include "engine/path.h"

enum {
    OFF_ROAD = 1,
    SLIPPED = 2,
    STATES = 4,
    ENEMY_DETOUR = 3,
    CUT_OFF = 10000
};

typedef struct {
    int spent; /* one more than the movement points spent; 0 where not reached */
    int from;
} Step;

typedef struct {
    const Entity *unit;
    const Board *known;
    Hex goal;
    Reach *remaining;
    unsigned buys;
    Step *steps; /* by grid_index() * STATES + state */
    GArray *pending;
} Search;

int
marne_allowance(const Entity *unit)
{
    const MarneTables *tables = tables_of(unit->board);
    const Entity *game = board_game(unit->board);
    int points =
        entity_get(unit, ATTR_ADRIFT) ? tables->out_of_command : entity_get(unit, ATTR_MOVES);
    if (entity_get(game, ATTR_WEATHER) == SKY_RAIN)
        points = (points + 1) / 2;
    if (entity_get(game, ATTR_CAUTIOUS) && g_str_equal(marne_nation(unit), tables->cautious_nation))
        points = (points + 1) / 2;
    return points;
}

static int
entry_cost(const Board *board, Hex hex, gboolean by_road)
{
    Terrain terrain = map_terrain(board->map, hex);
    gboolean slow = terrain == TERRAIN_FOREST || terrain == TERRAIN_MARSH;
    return slow && !by_road ? tables_of(board)->slow_ground : 1;
}

/* Priced outwards from the goal, so the unit would enter `from`. */
static int
remaining_step(Hex from, Direction edge, Hex to, gconstpointer data)
{
    const Search *search = data;
    if (!marne_crossable(search->known, from, edge))
        return PATH_BLOCKED;
    return entry_cost(search->known, from, marne_road(search->known, from, edge) != ROAD_NONE) +
           (enemy_in(search->known, search->unit->owner, to) ? ENEMY_DETOUR : 0);
}

static int
remaining(const Search *search, Hex hex)
{
    int cost = reach_cost(search->remaining, hex);
    return cost != PATH_BLOCKED ? cost
                                : CUT_OFF + hex_distance(search->known->grid, hex, search->goal);
}

static void
expand(Search *search, int at)
{
    const Board *known = search->known;
    const Entity *unit = search->unit;
    const MarneTables *tables = tables_of(known);
    Hex hex = grid_hex(known->grid, at / STATES);
    int state = at % STATES;
    gboolean first = search->steps[at].from < 0;
    if (!first && !marne_is(unit, ARM_CAVALRY) && marne_in_zone(known, hex, unit->owner)) {
        if ((state & SLIPPED) || !(search->buys & BUY_THROUGH))
            return;
        state |= SLIPPED;
    }
    int points = marne_allowance(unit) + (search->buys & BUY_FORCED ? tables->forced : 0);
    int bonus = marne_is(unit, ARM_INFANTRY) ? tables->road_infantry : tables->road_mounted;
    for (Direction edge = DIRECTION_N; edge < DIRECTIONS; edge++) {
        Hex to = hex_neighbour(known->grid, hex, edge);
        if (!marne_crossable(known, hex, edge) || enemy_in(known, unit->owner, to))
            continue;
        gboolean by_road = marne_road(known, hex, edge) != ROAD_NONE;
        int next = grid_index(known->grid, to) * STATES + (by_road ? state : state | OFF_ROAD);
        int spent = search->steps[at].spent + entry_cost(known, to, by_road);
        int limit = points + (next & OFF_ROAD ? 0 : bonus);
        if ((spent - 1 > limit && !first) ||
            (search->steps[next].spent != 0 && search->steps[next].spent <= spent))
            continue;
        search->steps[next] = (Step){spent, at};
        g_array_append_val(search->pending, next);
    }
}

static GArray *
best_path(Search *search)
{
    const Grid *grid = search->known->grid;
    g_autofree Step *steps = g_new0(Step, (gsize)grid_size(grid) * STATES);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int));
    search->steps = steps;
    search->pending = pending;
    int best = grid_index(grid, search->unit->hex) * STATES;
    steps[best] = (Step){1, -1};
    g_array_append_val(pending, best);
    for (guint i = 0; i < pending->len; i++)
        expand(search, g_array_index(pending, int, i));
    for (guint i = 1; i < pending->len; i++) {
        int at = g_array_index(pending, int, i);
        Hex hex = grid_hex(grid, at / STATES);
        int gain = remaining(search, grid_hex(grid, best / STATES)) - remaining(search, hex);
        if ((gain > 0 || (gain == 0 && steps[at].spent < steps[best].spent)) &&
            marne_has_room(search->unit, hex, (search->buys & BUY_STACK) != 0))
            best = at;
    }
    GArray *path = hexes_new();
    for (int at = best; at >= 0; at = steps[at].from) {
        Hex hex = grid_hex(grid, at / STATES);
        g_array_prepend_val(path, hex);
    }
    search->steps = NULL;
    search->pending = NULL;
    return path;
}

GArray *
marne_route(const Entity *unit, const Board *known, Hex goal, unsigned *buys, int points)
{
    static const struct {
        unsigned buys;
        int price;
    } baskets[] = {{0, 0},
                   {BUY_FORCED, 1},
                   {BUY_THROUGH, 1},
                   {BUY_STACK, 1},
                   {BUY_FORCED | BUY_THROUGH, 2},
                   {BUY_FORCED | BUY_STACK, 2},
                   {BUY_THROUGH | BUY_STACK, 2},
                   {BUY_ALL, 3}};
    Search search = {.unit = unit, .known = known, .goal = goal};
    g_autoptr(Reach) reach = reach_new(known->grid, &goal, 1, G_MAXINT, remaining_step, &search);
    search.remaining = reach;
    unsigned allowed = *buys;
    GArray *best = NULL;
    int least = G_MAXINT;
    for (gsize i = 0; i < G_N_ELEMENTS(baskets); i++) {
        if ((baskets[i].buys & ~allowed) != 0 || baskets[i].price > points)
            continue;
        search.buys = baskets[i].buys;
        g_autoptr(GArray) path = best_path(&search);
        int left = remaining(&search, hexes_last(path));
        if (left < least) {
            least = left;
            *buys = search.buys;
            g_clear_pointer(&best, g_array_unref);
            best = g_steal_pointer(&path);
        }
    }
    return best;
}
