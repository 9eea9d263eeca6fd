#include "engine/knowledge.h"
#include "engine/value.h"
#include "rules/marlborough/world/steps.h"

void
marl_trace_supply(Board *board)
{
    EACH (Entity, side, board_all(board, ENTITY_SIDE)) {
        g_autoptr(GArray) depots = marl_depots(side);
        g_autoptr(Reach) supply = marl_supply(side, depots);
        g_autoptr(GPtrArray) units = board_units_under(side);
        entity_set_hexes(side, ML_DEPOTS, depots);
        EACH (Entity, unit, units) {
            if (marl_in_play(unit))
                entity_set(unit, ML_UNSUPPLIED, reach_cost(supply, unit->hex) == PATH_BLOCKED);
        }
    }
}

/* A garrison that leaves with honours joins its side's nearest army. */
static void
march_out(const Entity *place, int sp)
{
    const Grid *grid = place->board->grid;
    Entity *nearest = NULL;
    EACH (Entity, unit, board_all(place->board, ENTITY_UNIT)) {
        if (marl_in_play(unit) && unit->owner == place->owner && !marl_is_train(unit) &&
            entity_get(unit, ML_SIZE) == MARL_ARMY &&
            (nearest == NULL || hex_distance(grid, unit->hex, place->hex) <
                                    hex_distance(grid, nearest->hex, place->hex)))
            nearest = unit;
    }
    if (nearest != NULL)
        marl_add(nearest, ML_SP, sp);
}

static void
capitulate(Turn *turn, Entity *place, const GPtrArray *force, gboolean honours)
{
    Entity *side = ((Entity *)force->pdata[0])->owner;
    int walls = entity_get(place, ML_WALLS);
    int garrison = walls + entity_get(place, ML_GARRISON);
    if (honours) {
        march_out(place, garrison);
    } else {
        marl_add(side, ML_PRISONERS, garrison);
        marl_add(place->owner, ML_LOST, garrison);
    }
    marl_take_place(turn, place, side, honours);
    marl_add(side, ML_POINTS, marl_tables(turn->board)->fortress_points);
    /* The new garrison leaves the force, but is no loss. */
    marl_add(side, ML_LOST, -marl_lose(turn, force, walls));
}

void
marl_besiege(Turn *turn, const Order *order, Entity *unit)
{
    const MarlTables *tables = marl_tables(turn->board);
    Entity *place = board_place_at(turn->board, unit->hex);
    if (entity_get(unit, ML_UNSUPPLIED)) {
        marl_lapse(turn, unit, "A besieger must be supplied. It blockades the place meanwhile.");
        return;
    }
    g_autoptr(GPtrArray) force = marl_stack(unit->owner, unit->hex);
    int die = turn_roll(turn, 6, "siege", "%s", hex_name(turn->board->grid, unit->hex).text);
    marl_add(place, ML_SIEGE, tables->siege_progress[die - 1] + marl_any(force, ML_ARM));
    int points = entity_get(place, ML_SIEGE);
    int lost = marl_lose(turn, force, tables->siege_losses[die - 1]);
    turn_tell(turn, ML_TELL_SIEGE, NULL,
              json_pack("{s:o, s:i, s:i}", "hex", hex_to_json(turn->board->grid, place->hex),
                        "points", points, "sp", lost));
    int total = marl_siege_total(place);
    if (marl_strength(force) > 0 && 3 * points >= (order_flag(order, "harsh") ? 3 : 2) * total)
        capitulate(turn, place, force, points < total);
}

static void
waste(Turn *turn, const GPtrArray *stack, int sp, const char *why)
{
    const Entity *commander = marl_commander(stack);
    if (sp == 0 || marl_strength(stack) == 0)
        return;
    marl_tell(turn, ML_TELL_WASTED, commander, ((const Entity *)stack->pdata[0])->hex,
              json_pack("{s:i, s:s}", "sp", sp, "why", why));
    marl_lose(turn, stack, sp);
}

static void
wear(Turn *turn, const Entity *side, Hex hex)
{
    const MarlTables *tables = marl_tables(turn->board);
    g_autoptr(GPtrArray) stack = marl_stack(side, hex);
    gboolean winter = marl_is_winter(turn->board, turn->number) && marl_fortress(side, hex) == NULL;
    int over = marl_strength(stack) - tables->stacking / (winter ? 2 : 1);
    EACH (const Entity, unit, stack)
        over += marl_is_train(unit) * tables->train_stacking;
    waste(turn, stack, (MAX(over, 0) + 1) / 2, "crowding");
    if (marl_any(stack, ML_UNSUPPLIED))
        waste(turn, stack, marl_round(marl_strength(stack) * tables->forage_percent), "hunger");
    if (winter)
        waste(turn, stack, marl_round(marl_strength(stack) * tables->winter_percent), "the winter");
}

static void
recover(Turn *turn, Entity *unit)
{
    if (entity_get(unit, ML_DEMORALISED) &&
        marl_two_dice(turn, "recovery", unit) <=
            entity_get(unit, ML_VALUE) - 2 + entity_get(unit, ML_HEART)) {
        entity_set(unit, ML_DEMORALISED, FALSE);
        marl_tell(turn, ML_TELL_RALLIED, unit, unit->hex, NULL);
    }
    if (!entity_get(unit, ML_DEMORALISED))
        entity_set(unit, ML_HEART, 0);
}

void
marl_upkeep(Turn *turn)
{
    marl_trace_supply(turn->board);
    g_autoptr(GHashTable) worn = g_hash_table_new(NULL, NULL);
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (marl_in_play(unit) && g_hash_table_add(worn, GINT_TO_POINTER(unit->hex)))
            wear(turn, unit->owner, unit->hex);
        if (marl_in_play(unit))
            recover(turn, unit);
    }
    EACH (Entity, place, board_all(turn->board, ENTITY_PLACE)) {
        if (place->owner == NULL || marl_is_free(place->owner, place))
            entity_set(place, ML_SIEGE, 0);
    }
}

static void
look_at(Turn *turn, const Entity *side, Hex hex)
{
    g_autoptr(GPtrArray) seen = marl_stack(marl_enemy(side), hex);
    for (guint i = seen->len; i > 0; i--) {
        if (marl_is_train(seen->pdata[i - 1]))
            g_ptr_array_remove_index(seen, i - 1);
    }
    knowledge_watch(turn->world, side, hex);
    if (seen->len > 0)
        knowledge_see_units(turn->world, side, seen, PERCEPTION_FULL, NULL);
    else
        knowledge_see_empty(turn->world, side, hex);
}

void
marl_perceive(Turn *turn)
{
    const Board *board = turn->board;
    EACH (const Entity, side, board_all(board, ENTITY_SIDE)) {
        g_autoptr(GArray) eyes = g_array_new(FALSE, FALSE, sizeof(Hex));
        EACH (const Entity, place, board_all(board, ENTITY_PLACE)) {
            knowledge_see_entity(turn->world, side, place, 0);
            if (marl_fortress(side, place->hex) != NULL)
                g_array_append_val(eyes, place->hex);
        }
        EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
            if (marl_in_play(unit) && unit->owner == side)
                g_array_append_val(eyes, unit->hex);
        }
        g_autoptr(Reach) sight =
            reach_new(board->grid, (const Hex *)(gconstpointer)eyes->data, eyes->len,
                      marl_tables(board)->sight_mp, marl_ground_cost, side);
        for (int i = 0; i < grid_size(board->grid); i++) {
            if (reach_cost(sight, grid_hex(board->grid, i)) != PATH_BLOCKED)
                look_at(turn, side, grid_hex(board->grid, i));
        }
    }
}
