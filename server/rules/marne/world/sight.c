/* What a side sees under fog: its neighbours by name, what is near its cavalry by arm and size, and
 * from the air which hexes near a headquarters are occupied. */
#include "rules/kit/scouting.h"
#include "rules/marne/world/steps.h"

enum {
    SEEN_FROM_AIR = 1,
    SEEN_BY_CAVALRY = 2
};

static int
level_at(const Entity *unit, G_GNUC_UNUSED Hex hex, int distance)
{
    if (distance <= 1)
        return PERCEPTION_FULL;
    return marne_is(unit, ARM_CAVALRY) ? SEEN_BY_CAVALRY : SEEN_FROM_AIR;
}

static void
look(World *world, const Entity *unit, Hex hex, int level)
{
    const Entity *side = unit->owner;
    if (level > SEEN_FROM_AIR) {
        scouting_see(world, side, hex, level, unit->name);
        return;
    }
    knowledge_watch(world, side, hex);
    if (enemy_in(world->board, side, hex))
        knowledge_see_force(world, side, side_enemy(side), hex, level, "aircraft");
    else
        knowledge_see_empty(world, side, hex);
}

void
marne_perceive(Turn *turn)
{
    scouting_scan(turn->world, &(Eyes){marne_sight, level_at, look});
}
