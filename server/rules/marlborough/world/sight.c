/* What each side sees. A strategy marker looks just like the force that it may be. */
#include "engine/knowledge.h"
#include "rules/marlborough/leaders.h"
#include "rules/marlborough/world/steps.h"

static gboolean
is_troops(const Entity *unit)
{
    return !marl_is_train(unit);
}

/* The enemy's forces that have a strategy marker in the hex. */
static GPtrArray *
list_marked(const Entity *side, Hex hex)
{
    GPtrArray *marked = g_ptr_array_new();
    EACH (const Entity, marker, board_at(side->board, hex)) {
        Entity *unit = marker->kind == ENTITY_MARKER ? entity_link(marker, ML_STANDS_FOR) : NULL;
        if (marl_in_play(unit) && unit->owner != side && !pieces_have(marked, unit))
            g_ptr_array_add(marked, unit);
    }
    return marked;
}

/* The side is shown a Board on which those forces really are in the hex. The engine keeps one
 * contact to a name, so they are seen without their names and given them here. */
static void
see_with_markers(Turn *turn, const Entity *side, const GPtrArray *marked, Hex hex)
{
    g_autoptr(Board) show = board_copy(turn->board);
    EACH (const Entity, unit, marked) {
        g_autoptr(GPtrArray) force = marl_force(board_find(show, unit->id));
        EACH (Entity, member, force) {
            entity_set(member, ML_VEILED, FALSE);
            board_move(member, hex);
        }
    }
    g_autoptr(GPtrArray) stack = marl_stack(board_find(show, side_enemy(side)->id), hex);
    g_autoptr(GPtrArray) seen = pieces_where(stack, is_troops);
    knowledge_see_units(turn->world, side, seen, PERCEPTION_FULL - 1, NULL);
    guint next = 0;
    EACH (Entity, contact, board_at(world_knowledge(turn->world, side->id)->memory, hex)) {
        const Entity *unit = contact->kind == ENTITY_CONTACT ? each_item(seen, next++) : NULL;
        if (unit == NULL)
            continue;
        contact->name = g_strdup(unit->name);
        contact->nationality = g_strdupv(unit->nationality);
        contact->sighting.level = PERCEPTION_FULL;
    }
}

void
marl_look(Turn *turn, const Entity *side, Hex hex)
{
    g_autoptr(GPtrArray) stack = marl_stack(side_enemy(side), hex);
    g_autoptr(GPtrArray) seen = pieces_where(stack, is_troops);
    g_autoptr(GPtrArray) marked = list_marked(side, hex);
    if (marked->len > 0)
        see_with_markers(turn, side, marked, hex);
    else if (seen->len > 0)
        knowledge_see_units(turn->world, side, seen, PERCEPTION_FULL, NULL);
    else
        knowledge_see_empty(turn->world, side, hex);
}

/* Where a force or its markers are seen now, older news of it is forgotten. */
static void
forget_superseded(const Board *memory, int turn)
{
    const GPtrArray *contacts = board_all(memory, ENTITY_CONTACT);
    for (guint i = contacts->len; i-- > 0;) {
        Entity *old = contacts->pdata[i];
        gboolean superseded = FALSE;
        EACH (const Entity, fresh, contacts)
            superseded = superseded || (fresh->sighting.seen == turn && fresh->name != NULL &&
                                        g_strcmp0(fresh->name, old->name) == 0);
        if (superseded && old->sighting.seen < turn)
            board_remove(old);
    }
}

/* So that a general can write "attack Boufflers". */
static void
name_by_leaders(const Board *memory)
{
    EACH (Entity, contact, board_all(memory, ENTITY_CONTACT))
        marl_confirm_leader(contact);
}

static GArray *
list_eyes(const Entity *side)
{
    GArray *eyes = hexes_new();
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE)) {
        if (marl_fortress(side, place->hex) != NULL)
            g_array_append_val(eyes, place->hex);
    }
    g_autoptr(GPtrArray) units = pieces_on_map(side);
    EACH (const Entity, unit, units)
        g_array_append_val(eyes, unit->hex);
    return eyes;
}

void
marl_perceive(Turn *turn)
{
    const Board *board = turn->board;
    EACH (const Entity, side, board_all(board, ENTITY_SIDE)) {
        EACH (const Entity, place, board_all(board, ENTITY_PLACE))
            knowledge_see_entity(turn->world, side, place, 0);
        g_autoptr(GArray) eyes = list_eyes(side);
        g_autoptr(Reach) sight =
            trace_reach(board->grid, eyes, marl_tables(board)->sight_mp, marl_ground_cost, side);
        const Board *memory = world_knowledge(turn->world, side->id)->memory;
        for (int i = 0; i < grid_size(board->grid); i++) {
            Hex hex = grid_hex(board->grid, i);
            if (reach_cost(sight, hex) == PATH_BLOCKED)
                continue;
            knowledge_watch(turn->world, side, hex);
            if (board_at(board, hex)->len + board_at(memory, hex)->len > 0)
                marl_look(turn, side, hex);
        }
        forget_superseded(memory, turn->number);
        name_by_leaders(memory);
    }
}
