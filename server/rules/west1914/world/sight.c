/* What a side sees under fog: the nation and arm of a stack in range, and a neighbour's facing. */
#include "rules/kit/scouting.h"
#include "rules/west1914/world/steps.h"

static int
level_at(G_GNUC_UNUSED const Entity *unit, G_GNUC_UNUSED Hex hex, int distance)
{
    return distance <= 1 ? 2 : 1;
}

/* A stack shows as one force: its infantry if it has any, or else its cavalry. */
static void
look(World *world, const Entity *scout, Hex hex, int level)
{
    const Entity *side = scout->owner;
    knowledge_watch(world, side, hex);
    knowledge_see_ground(world, side, hex, level);
    g_autoptr(GPtrArray) enemies = enemies_at(side->board, side, hex);
    const Entity *shown = NULL;
    EACH (const Entity, unit, enemies) {
        if (shown == NULL || west_arm(unit) < west_arm(shown))
            shown = unit;
    }
    gboolean outdated = shown == NULL;
    EACH (const Entity, old, board_at(world_knowledge(world, side->id)->memory, hex))
        outdated = outdated || (old->kind == ENTITY_CONTACT && old->sighting.level > level &&
                                old->sighting.seen < world->calendar.played);
    if (outdated)
        knowledge_see_empty(world, side, hex);
    Entity *contact =
        shown != NULL ? knowledge_see_force(world, side, shown->owner, hex, level, NULL) : NULL;
    if (contact == NULL)
        return;
    entity_copy_attribute(contact, ATTR_NATION, shown);
    entity_copy_attribute(contact, ATTR_ARM, shown);
    if (level > 1)
        entity_copy_attribute(contact, ATTR_FACING, shown);
}

void
west_perceive(Turn *turn)
{
    scouting_scan(turn->world, &(Eyes){west_sight, level_at, look});
}
