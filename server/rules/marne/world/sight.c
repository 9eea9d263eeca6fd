/* What a side sees under fog: its neighbours by name, what is near its cavalry by arm and size, and
 * from the air which hexes near a headquarters are occupied. */
#include "engine/knowledge.h"
#include "rules/marne/world/steps.h"

enum {
    AIR_RANGE = 4,
    SEEN_FROM_AIR = 1,
    SEEN_BY_CAVALRY = 2
};

static int
perception(const Entity *unit, Hex hex)
{
    int distance = hex_distance(unit->board->grid, unit->hex, hex);
    if (distance <= 1)
        return PERCEPTION_FULL;
    if (marne_is(unit, ARM_CAVALRY) && distance <= marne_tables(unit->board)->scouting_range)
        return SEEN_BY_CAVALRY;
    return marne_is(unit, ARM_HEADQUARTERS) && entity_get(unit->owner, SIDE_FLEW) &&
                   distance <= AIR_RANGE
               ? SEEN_FROM_AIR
               : 0;
}

static void
look_at(World *world, const Entity *side, const GPtrArray *units, Hex hex)
{
    int level = 0;
    const char *source = NULL;
    EACH (const Entity, unit, units) {
        int seen = marne_on_map(unit) ? perception(unit, hex) : 0;
        if (seen > level) {
            level = seen;
            source = seen == SEEN_FROM_AIR ? "aircraft" : unit->name;
        }
    }
    if (level == 0)
        return;
    knowledge_watch(world, side, hex);
    if (level > SEEN_FROM_AIR)
        knowledge_see_ground(world, side, hex, level);
    g_autoptr(GPtrArray) enemies = marne_enemies_at(world->board, hex, side);
    if (enemies->len == 0)
        knowledge_see_empty(world, side, hex);
    else if (level == SEEN_FROM_AIR)
        knowledge_see_force(world, side, marne_opponent(side), hex, level, source);
    else
        knowledge_see_units(world, side, enemies, level, source);
}

void
marne_perceive(Turn *turn)
{
    const Grid *grid = turn->board->grid;
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        g_autoptr(GPtrArray) units = board_units_under(side);
        for (int i = 0; i < grid_size(grid); i++)
            look_at(turn->world, side, units, grid_hex(grid, i));
    }
}
