#include "rules/marlborough/forces.h"

#include "engine/value.h"

enum {
    SMALL_CONTACT = 3
};

MarlDate
marl_date(const Board *board, int turn)
{
    g_autofree char *start = setting_date(board->setting, 0);
    g_auto(GStrv) parts = g_strsplit(start, "-", 3);
    int halves = 24 * (int)g_ascii_strtoll(parts[0], NULL, 10) +
                 2 * ((int)g_ascii_strtoll(parts[1], NULL, 10) - 1) +
                 (g_ascii_strtoll(parts[2], NULL, 10) > 15) + turn - 1;
    return (MarlDate){halves / 24, halves % 24 / 2 + 1, halves % 2};
}

gboolean
marl_is_winter(const Board *board, int turn)
{
    int month = marl_date(board, turn).month;
    return month >= G_DATE_NOVEMBER || month <= G_DATE_MARCH;
}

Entity *
marl_enemy(const Entity *side)
{
    const GPtrArray *sides = board_all(side->board, ENTITY_SIDE);
    return sides->pdata[sides->pdata[0] == side];
}

static gboolean
is_piece_of(const Entity *entity, const Entity *side)
{
    return entity->owner == side && (entity->kind == ENTITY_UNIT || entity->kind == ENTITY_CONTACT);
}

GPtrArray *
marl_stack(const Entity *side, Hex hex)
{
    GPtrArray *stack = g_ptr_array_new();
    EACH (Entity, entity, board_at(side->board, hex)) {
        if (is_piece_of(entity, side))
            g_ptr_array_add(stack, entity);
    }
    return stack;
}

gboolean
marl_has_troops(const Entity *side, Hex hex)
{
    EACH (const Entity, entity, board_at(side->board, hex)) {
        if (is_piece_of(entity, side) && !marl_is_train(entity))
            return TRUE;
    }
    return FALSE;
}

Entity *
marl_chief(const Entity *unit)
{
    Entity *chief = entity_link(unit, ML_WITH);
    return marl_in_play(chief) && chief != unit && chief->hex == unit->hex ? chief : NULL;
}

GPtrArray *
marl_force(Entity *unit)
{
    GPtrArray *force = g_ptr_array_new();
    g_ptr_array_add(force, unit);
    EACH (Entity, other, board_all(unit->board, ENTITY_UNIT)) {
        if (marl_in_play(other) && marl_chief(other) == unit)
            g_ptr_array_add(force, other);
    }
    return force;
}

int
marl_strength(const GPtrArray *force)
{
    int total = 0;
    EACH (const Entity, unit, force) {
        int sp = entity_get(unit, ML_SP);
        if (!marl_is_train(unit) && unit->presence == PRESENCE_ACTIVE)
            total += unit->kind == ENTITY_CONTACT && sp == 0 ? SMALL_CONTACT : sp;
    }
    return total;
}

gboolean
marl_any(const GPtrArray *force, int attribute)
{
    EACH (const Entity, unit, force) {
        if (entity_get(unit, attribute) != 0)
            return TRUE;
    }
    return FALSE;
}

static int
rank(const Entity *unit)
{
    return entity_text(unit, ML_LEADER) != NULL ? entity_get(unit, ML_VALUE) : -1;
}

Entity *
marl_commander(const GPtrArray *force)
{
    Entity *best = NULL;
    EACH (Entity, unit, force) {
        if (!marl_is_train(unit) && (best == NULL || rank(unit) > rank(best)))
            best = unit;
    }
    return best;
}

int
marl_activation(const GPtrArray *force)
{
    const Entity *commander = marl_commander(force);
    if (commander == NULL)
        return 12;
    return entity_get(commander, ML_VALUE) - 2 * marl_any(force, ML_DEMORALISED);
}

int
marl_allowance(const GPtrArray *force, int turn)
{
    int least = G_MAXINT;
    EACH (const Entity, unit, force) {
        const MarlTables *tables = marl_tables(unit->board);
        gboolean winter = marl_is_winter(unit->board, turn);
        int mp = winter ? tables->winter_mp : tables->summer_mp;
        if (marl_is_train(unit))
            mp = winter ? tables->train_winter_mp : tables->train_summer_mp;
        least = MIN(least, mp - entity_get(unit, ML_OWED));
    }
    return MAX(least, 0);
}

json_t *
marl_args(const Entity *unit, Hex hex)
{
    return json_pack("{s:s, s:o}", "unit", unit->name, "hex", hex_to_json(unit->board->grid, hex));
}
