#include "rules/normandy/world/sight.h"

#include "engine/fog/knowledge.h"
#include "rules/normandy/ground.h"

static const Board *
memory_of(const Turn *turn, const Entity *side)
{
    return world_knowledge(turn->world, side->id)->memory;
}

void
sight_ground(Turn *turn, const Entity *side, Hex hex)
{
    const Entity *place = board_place_at(turn->board, hex);
    gboolean lost = place != NULL && place->owner == side_enemy(side);
    const Entity *believed = lost ? board_place_at(memory_of(turn, side), hex) : NULL;
    if (believed != NULL && believed->owner != NULL && g_str_equal(believed->owner->id, side->id))
        turn_tell(turn, EV_PLACE_LOST, side, args_at(turn, hex));
    knowledge_see_ground(turn->world, side, hex, SIGHT_PRESENCE);
}

static Arm
arm_of(const GPtrArray *forces)
{
    Arm seen = piece_arm(forces->pdata[0]);
    guint armor = 0;
    EACH (const Entity, force, forces) {
        armor += piece_arm(force) == ARM_ARMOR;
        if (piece_arm(force) != seen)
            seen = ARM_INFANTRY;
    }
    return armor > 0 && armor < forces->len ? ARM_MIXED : seen;
}

void
sight_hex(Turn *turn, const Entity *side, Hex hex, int level, const char *source)
{
    if (knowledge_see_nothing(turn->world, side, hex))
        return;
    const Entity *enemy = side_enemy(side);
    g_autoptr(GPtrArray) forces =
        piece_in(turn->board, enemy, hex) ? forces_at(turn->board, enemy, hex) : NULL;
    knowledge_watch(turn->world, side, hex);
    sight_ground(turn, side, hex);
    if (forces == NULL || forces->len == 0) {
        knowledge_see_empty(turn->world, side, hex);
    } else if (level >= SIGHT_NAMES) {
        g_autoptr(GPtrArray) pieces = pieces_at(turn->board, enemy, hex);
        knowledge_see_units(turn->world, side, pieces, SIGHT_NAMES, source);
    } else {
        Entity *contact = knowledge_see_force(turn->world, side, enemy, hex, level, source);
        if (contact != NULL && level == SIGHT_OUTLINE) {
            entity_set(contact, ATTR_TYPE, arm_of(forces));
            entity_set(contact, ATTR_SIZE, weight_echelon(turn->board, pieces_weight(forces)));
        }
    }
}

void
sight_around(Turn *turn, const Entity *piece)
{
    /* In the order of their numbers, which is that in which contacts get their labels. */
    static const Direction ways[] = {DIRECTION_NW, DIRECTION_SW, DIRECTION_N, DIRECTIONS,
                                     DIRECTION_S,  DIRECTION_NE, DIRECTION_SE};
    g_autofree char *source = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ways) && piece->hex != HEX_NONE; i++) {
        Hex hex = ways[i] == DIRECTIONS ? piece->hex
                                        : hex_neighbour(turn->board->grid, piece->hex, ways[i]);
        if (hex == HEX_NONE || knowledge_see_nothing(turn->world, piece->owner, hex))
            continue;
        if (source == NULL)
            source = entity_full_name(piece);
        sight_hex(turn, piece->owner, hex, SIGHT_PRESENCE, source);
    }
}

/* The pieces in one hex, as they look about them. */
typedef struct {
    const Entity *piece;
    int rating;
    int range;
} Scout;

/* A side's Scouts, in the order in which they take their turns at a hex. */
typedef struct {
    GArray *scouts;
    guint *in_hex;    /* by grid_index(): 1 + an index in `scouts`, or 0 */
    guint8 *in_range; /* by grid_index() */
    int longest;
} Screen;

static gint
compare_turns(gconstpointer a, gconstpointer b)
{
    const Scout *first = *(const Scout *const *)a, *second = *(const Scout *const *)b;
    return (first > second) - (first < second);
}

static GPtrArray *
scouts_of(const Screen *screen, const Grid *grid, Hex hex)
{
    GPtrArray *scouts = g_ptr_array_new();
    g_autoptr(GArray) area = hex_area(grid, hex, screen->longest);
    for (guint i = 0; i < area->len; i++) {
        guint post = screen->in_hex[grid_index(grid, hexes_at(area, i))];
        Scout *scout = post > 0 ? &g_array_index(screen->scouts, Scout, post - 1) : NULL;
        if (scout != NULL && hex_distance(grid, scout->piece->hex, hex) <= scout->range)
            g_ptr_array_add(scouts, scout);
    }
    g_ptr_array_sort(scouts, compare_turns);
    return scouts;
}

static int
level_for(const NormandyTables *tables, int score)
{
    if (score >= tables->recon.names)
        return SIGHT_NAMES;
    if (score >= tables->recon.outline)
        return SIGHT_OUTLINE;
    return score >= tables->recon.presence ? SIGHT_PRESENCE : 0;
}

static gboolean
has_foreign(const Board *board, const Entity *side, Hex hex)
{
    const GPtrArray *stack = board_at(board, hex);
    EACH (const Entity, entity, stack) {
        if (entity->owner != side &&
            (entity->owner == NULL || !g_str_equal(entity->owner->id, side->id)))
            return TRUE;
    }
    return FALSE;
}

/* A hex is seen to be empty only on a roll that would have shown a halted force in it. Otherwise a
 * contact that stayed on the map would betray that the enemy was still there. */
static void
scout_hex(Turn *turn, const Entity *side, Hex hex, const Screen *screen)
{
    const Board *board = turn->board;
    const NormandyTables *tables = tables_of(board);
    knowledge_watch(turn->world, side, hex);
    if (!has_foreign(board, side, hex) && !has_foreign(memory_of(turn, side), side, hex))
        return;
    g_autoptr(GPtrArray) forces = forces_at(board, side_enemy(side), hex);
    int cover = hex_gives_cover(board, hex) && pieces_find(forces, ATTR_MOVED) == NULL
                    ? tables->recon.cover
                    : 0;
    int most = forces->len > 0 ? SIGHT_NAMES : SIGHT_PRESENCE;
    int best = 0;
    const Entity *witness = NULL;
    g_autoptr(GPtrArray) scouts = scouts_of(screen, board->grid, hex);
    EACH (const Scout, scout, best < most ? scouts : NULL) {
        int distance = hex_distance(board->grid, scout->piece->hex, hex);
        int level = distance <= 1 ? SIGHT_PRESENCE : 0;
        if (level < most && piece_is_force(scout->piece) &&
            distance <= entity_get(side, ATTR_SCOUTING)) {
            int die = turn_roll(turn, 6, "recon", "%s/%s/%s", side->id,
                                hex_name(board->grid, scout->piece->hex).text,
                                hex_name(board->grid, hex).text);
            int rolled = level_for(tables, die + scout->rating - distance + cover);
            level = MAX(level, rolled);
        }
        if (level > best) {
            best = level;
            witness = scout->piece;
        }
    }
    if (witness == NULL)
        return;
    g_autofree char *source = entity_full_name(witness);
    sight_hex(turn, side, hex, best, source);
}

static void
post_scouts(Screen *screen, const Entity *side, Hex hex)
{
    const Board *board = side->board;
    g_autoptr(GPtrArray) forces = forces_at(board, side, hex);
    g_autoptr(GPtrArray) others = forces->len == 0 ? pieces_at(board, side, hex) : NULL;
    Scout scout = {(others != NULL ? others : forces)->pdata[0], recon_rating(board, forces),
                   others != NULL ? 1 : MAX(entity_get(side, ATTR_SCOUTING), 1)};
    g_array_append_val(screen->scouts, scout);
    screen->in_hex[grid_index(board->grid, hex)] = screen->scouts->len;
    screen->longest = MAX(screen->longest, scout.range);
    g_autoptr(GArray) area = hex_area(board->grid, hex, scout.range);
    for (guint i = 0; i < area->len; i++)
        screen->in_range[grid_index(board->grid, hexes_at(area, i))] = TRUE;
}

void
normandy_perceive(Turn *turn)
{
    const Grid *grid = turn->board->grid;
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        g_autoptr(GArray) scouts = g_array_new(FALSE, FALSE, sizeof(Scout));
        g_autofree guint *in_hex = g_new0(guint, grid_size(grid));
        g_autofree guint8 *in_range = g_new0(guint8, grid_size(grid));
        Screen screen = {scouts, in_hex, in_range, 0};
        g_autoptr(GPtrArray) pieces = pieces_on_map(side);
        EACH (const Entity, piece, pieces) {
            if (in_hex[grid_index(grid, piece->hex)] == 0)
                post_scouts(&screen, side, piece->hex);
        }
        for (int i = 0; i < grid_size(grid); i++) {
            if (in_range[i])
                scout_hex(turn, side, grid_hex(grid, i), &screen);
        }
    }
}
