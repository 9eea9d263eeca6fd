#include "engine/path.h"

struct Reach {
    Grid grid;
    int *costs;    /* by grid_index(): 1 + the cost, so that 0 means not reached */
    guint8 *backs; /* the way back towards the source; DIRECTIONS at a source */
};

/* A binary heap of cost << 32 | hex, so that equal costs come out in the order of the hexes. GLib's
 * nearest container, GSequence, allocates for each item, and this is the rules' hottest loop. */
static void
heap_push(GArray *heap, int cost, Hex hex)
{
    guint64 item = (guint64)cost << 32U | (guint64)hex;
    guint at = heap->len;
    g_array_append_val(heap, item);
    guint64 *items = (guint64 *)(gpointer)heap->data;
    for (; at > 0 && items[(at - 1) / 2] > item; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = item;
}

static Hex
heap_pop(GArray *heap, int *cost)
{
    guint64 *items = (guint64 *)(gpointer)heap->data;
    guint64 top = items[0];
    guint length = heap->len - 1;
    guint64 item = items[length];
    guint at = 0;
    for (guint child = 1; child < length; at = child, child = 2 * child + 1) {
        if (child + 1 < length && items[child + 1] < items[child])
            child++;
        if (items[child] >= item)
            break;
        items[at] = items[child];
    }
    items[at] = item;
    g_array_set_size(heap, length);
    *cost = (int)(top >> 32U);
    return (Hex)(top & G_MAXUINT32);
}

typedef struct {
    StepCost cost;
    PathGoal goal; /* may be NULL */
    Hex target;    /* may be HEX_NONE */
    gconstpointer data;
    int budget;
    Hex found;
} Search;

static void
step_from(Reach *reach, GArray *heap, Hex hex, int spent, const Search *search)
{
    for (Direction direction = DIRECTION_N; direction < DIRECTIONS; direction++) {
        Hex next = hex_neighbour(&reach->grid, hex, direction);
        if (next == HEX_NONE)
            continue;
        int index = grid_index(&reach->grid, next);
        int known = reach->costs[index] - 1;
        if (known != PATH_BLOCKED && known <= spent)
            continue;
        int step = search->cost(hex, direction, next, search->data);
        if (step < 0 || step > search->budget - spent ||
            (known != PATH_BLOCKED && known <= spent + step))
            continue;
        reach->costs[index] = spent + step + 1;
        reach->backs[index] = (guint8)direction_opposite(direction);
        heap_push(heap, spent + step, next);
    }
}

static Reach *
explore(const Grid *grid, const Hex *sources, guint source_count, Search *search)
{
    Reach *reach = g_new(Reach, 1);
    *reach = (Reach){*grid, g_new0(int, grid_size(grid)), g_new(guint8, grid_size(grid))};
    search->budget = MIN(search->budget, G_MAXINT - 1);
    g_autoptr(GArray) heap = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint i = 0; i < source_count; i++) {
        if (!grid_contains(grid, sources[i]))
            continue;
        reach->costs[grid_index(grid, sources[i])] = 1;
        reach->backs[grid_index(grid, sources[i])] = DIRECTIONS;
        heap_push(heap, 0, sources[i]);
    }
    while (heap->len > 0 && search->found == HEX_NONE) {
        int spent = 0;
        Hex hex = heap_pop(heap, &spent);
        if (spent > reach_cost(reach, hex))
            continue;
        if (hex == search->target || (search->goal != NULL && search->goal(hex, search->data)))
            search->found = hex;
        else
            step_from(reach, heap, hex, spent, search);
    }
    return reach;
}

static GArray *
find(const Grid *grid, Hex from, Search search)
{
    g_autoptr(Reach) reach = explore(grid, &from, 1, &search);
    return reach_path(reach, search.found);
}

GArray *
path_find(const Grid *grid, Hex from, Hex to, StepCost cost, gconstpointer data)
{
    return find(grid, from, (Search){.cost = cost, .target = to, .data = data, .budget = G_MAXINT});
}

GArray *
path_find_nearest(const Grid *grid, Hex from, PathGoal goal, StepCost cost, gconstpointer data)
{
    return find(grid, from, (Search){.cost = cost, .goal = goal, .data = data, .budget = G_MAXINT});
}

Reach *
reach_new(const Grid *grid, const Hex *sources, guint source_count, int budget, StepCost cost,
          gconstpointer data)
{
    Search search = {.cost = cost, .data = data, .budget = budget};
    return explore(grid, sources, source_count, &search);
}

void
reach_free(Reach *reach)
{
    if (reach == NULL)
        return;
    g_free(reach->costs);
    g_free(reach->backs);
    g_free(reach);
}

int
reach_cost(const Reach *reach, Hex hex)
{
    if (!grid_contains(&reach->grid, hex))
        return PATH_BLOCKED;
    return reach->costs[grid_index(&reach->grid, hex)] - 1;
}

static Hex
step_back(const Reach *reach, Hex hex)
{
    Direction back = (Direction)reach->backs[grid_index(&reach->grid, hex)];
    return back == DIRECTIONS ? HEX_NONE : hex_neighbour(&reach->grid, hex, back);
}

GArray *
reach_path(const Reach *reach, Hex hex)
{
    if (reach_cost(reach, hex) == PATH_BLOCKED)
        return NULL;
    guint length = 0;
    for (Hex at = hex; at != HEX_NONE; at = step_back(reach, at))
        length++;
    GArray *path = g_array_set_size(g_array_sized_new(FALSE, FALSE, sizeof(Hex), length), length);
    for (Hex at = hex; at != HEX_NONE; at = step_back(reach, at))
        g_array_index(path, Hex, --length) = at;
    return path;
}
