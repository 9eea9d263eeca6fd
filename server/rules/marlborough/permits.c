#include "rules/marlborough/permits.h"

int
marl_work_ordered(const Order *order)
{
    return g_str_equal(order_text(order, "work"), "line") ? ML_LINES : ML_STRONGPOINTS;
}

/* How many units of the same side and nation are in play with that attribute set. */
static int
count_like(const Entity *unit, int attribute)
{
    int count = 0;
    EACH (const Entity, other, board_all(unit->board, ENTITY_UNIT)) {
        count += marl_in_play(other) && other->owner == unit->owner &&
                 entity_get(other, ML_NATION) == entity_get(unit, ML_NATION) &&
                 entity_get(other, attribute) != 0;
    }
    return count;
}

static const char *
spare_refusal(const Entity *unit, int sp)
{
    int left = entity_get(unit, ML_SP) - sp;
    if (entity_get(unit, ML_NATION) == MARL_BRITISH && entity_get(unit, ML_SIZE) == MARL_ARMY &&
        left < marl_tables(unit->board)->least_british)
        return "The British army may not go below its least strength. Take the SP from another "
               "force.";
    return left < 1 ? "It has too few SP. Use a stronger force." : NULL;
}

const char *
marl_magazine_refusal(const Entity *unit, const Entity *place)
{
    const Entity *side = unit->owner;
    if (!marl_is_free(side, place) || marl_fortress(side, place->hex) == NULL)
        return "A magazine needs a fortress of yours that is neither blockaded nor besieged.";
    int grade = entity_get(place, ML_MAGAZINE) + 1;
    if (grade > MARL_PRIMARY)
        return "That magazine is primary already.";
    int nation = entity_get(unit, ML_NATION);
    int used = 0;
    EACH (const Entity, other, board_all(side->board, ENTITY_PLACE))
        used += other->owner == side && entity_get(other, ML_MAGAZINE) == grade &&
                entity_get(other, ML_STORES) == nation;
    const MarlTables *tables = marl_tables(side->board);
    if (used >=
        (grade == MARL_PRIMARY ? tables->primary_magazines : tables->secondary_magazines)[nation])
        return "That nation has no such magazine to spare. Close one first.";
    g_autoptr(Reach) supply = marl_supply(side, entity_hexes(side, ML_DEPOTS));
    return reach_cost(supply, place->hex) == PATH_BLOCKED
               ? "That fortress is out of supply. Choose one nearer to a magazine."
               : NULL;
}

static const char *
time_refusal(Entity *unit, int mp, int turn)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, unit);
    return marl_allowance(alone, turn) < mp
               ? "It has too few MP. Such work needs a whole summer turn."
               : NULL;
}

static const char *
build_refusal(Entity *unit, int work, int turn)
{
    const Entity *side = unit->owner;
    const MarlTables *tables = marl_tables(unit->board);
    if (marl_has_work(side, work, unit->hex) || marl_fortress(side, unit->hex) != NULL ||
        marl_fortress(marl_enemy(side), unit->hex) != NULL)
        return "The hex is fortified already. Build elsewhere.";
    if ((int)(entity_hexes(side, work)->len + entity_hexes(marl_enemy(side), work)->len) >=
        (work == ML_LINES ? tables->most_lines : tables->most_strongpoints))
        return "All such works are in use.";
    for (Direction way = 0; way < DIRECTIONS && work == ML_STRONGPOINTS; way++) {
        if (marl_has_work(side, work, hex_neighbour(unit->board->grid, unit->hex, way)))
            return "Two strongpoints may not stand side by side. Build a line instead.";
    }
    const char *why =
        time_refusal(unit, work == ML_LINES ? tables->line_mp : tables->works_mp, turn);
    return why != NULL ? why : spare_refusal(unit, 1);
}

static const char *
walls_refusal(Entity *unit, gboolean repair, int turn)
{
    const Entity *place = board_place_at(unit->board, unit->hex);
    if (place == NULL || place->owner != unit->owner || entity_get(place, ML_WALLS) == 0 ||
        entity_get(place, ML_DISMANTLED) != repair)
        return repair ? "March it to a dismantled fortress of yours first."
                      : "March it to a fortress of yours first.";
    const char *why = time_refusal(unit, marl_tables(unit->board)->works_mp, turn);
    return why == NULL && repair ? spare_refusal(unit, entity_get(place, ML_WALLS)) : why;
}

static const char *
detach_refusal(const Entity *unit, int sp)
{
    const MarlTables *tables = marl_tables(unit->board);
    if (entity_get(unit, ML_SIZE) != MARL_ARMY)
        return "Only an army can detach.";
    if (sp > MIN(tables->largest_detachment, entity_get(unit, ML_SP) / 2))
        return "That is more than half the army, or than a detachment may be. Detach fewer.";
    if (count_like(unit, ML_SIZE) >= tables->detachments[entity_get(unit, ML_NATION)])
        return "That nation has no detachment to spare.";
    return spare_refusal(unit, sp);
}

static const char *
garrison_refusal(const Entity *unit, int sp)
{
    const Entity *place = marl_fortress(unit->owner, unit->hex);
    if (place == NULL)
        return "March it to a fortress of yours first.";
    if (entity_get(place, ML_GARRISON) + sp > 2 * entity_get(place, ML_WALLS))
        return "A fortress takes at most twice its own SP. Leave fewer.";
    return spare_refusal(unit, sp);
}

static const char *
purchase_refusal(const Entity *unit, int cost, int turn)
{
    if (marl_date(unit->board, turn).month > G_DATE_MARCH)
        return "You can buy only from January to March.";
    if (marl_fortress(unit->owner, unit->hex) == NULL)
        return "March it to a fortress of yours first.";
    return cost > entity_get(unit->owner, ML_TREASURY) ? "Your treasury cannot pay for that."
                                                       : NULL;
}

static const char *
raise_refusal(const Entity *unit, int sp, int turn)
{
    const MarlTables *tables = marl_tables(unit->board);
    int most = entity_get(unit, ML_SIZE) == MARL_ARMY ? marl_attributes[ML_SP].max
                                                      : tables->largest_detachment;
    return entity_get(unit, ML_SP) + sp > most ? "The force cannot be that large. Raise fewer."
                                               : purchase_refusal(unit, sp * tables->sp_cost, turn);
}

static const char *
join_refusal(const Entity *unit, const Entity *chief)
{
    if (!marl_in_play(chief) || chief == unit || chief->hex != unit->hex || marl_is_train(chief))
        return "It can join only another army or detachment in its own hex.";
    return marl_chief(chief) != NULL ? "That force follows another. Join the one that leads."
                                     : NULL;
}

const char *
marl_refusal(Entity *unit, const Order *order, int turn)
{
    if (!marl_in_play(unit))
        return "Give the order to one army, detachment or train that is on the map.";
    const Board *board = unit->board;
    int verb = marl_verb(order);
    if (marl_is_train(unit) && verb != ML_DO_MARCH && verb != ML_DO_HOLD && verb != ML_DO_JOIN)
        return "A siege train can only march, hold, or join a force.";
    int sp = order_number(order, "sp", 0);
    Hex to = order_hex(order, board->grid, "to");
    const Entity *at = board_place_at(board, order_hex(order, board->grid, "at"));
    switch (verb) {
    case ML_DO_MARCH:
    case ML_DO_ATTACK:
        return map_terrain(board->map, to) == TERRAIN_SEA ? "That hex is sea. Name one on land."
                                                          : NULL;
    case ML_DO_BESIEGE:
        return marl_fortress(marl_enemy(unit->owner), to) == NULL
                   ? "The enemy has no fortress there. March to it instead."
                   : NULL;
    case ML_DO_JOIN:
        return join_refusal(unit, order_entity(order, board, "force"));
    case ML_DO_BUILD:
        return build_refusal(unit, marl_work_ordered(order), turn);
    case ML_DO_DISMANTLE:
    case ML_DO_REPAIR:
        return walls_refusal(unit, verb == ML_DO_REPAIR, turn);
    case ML_DO_DETACH:
        return detach_refusal(unit, sp);
    case ML_DO_GARRISON:
        return garrison_refusal(unit, sp);
    case ML_DO_OPEN:
        return marl_magazine_refusal(unit, at);
    case ML_DO_CLOSE:
        return at == NULL || at->owner != unit->owner || !entity_get(at, ML_MAGAZINE)
                   ? "You have no magazine there."
                   : NULL;
    case ML_DO_RAISE:
        return raise_refusal(unit, sp, turn);
    case ML_DO_EQUIP:
        return count_like(unit, ML_ARM) >= marl_tables(board)->trains[entity_get(unit, ML_NATION)]
                   ? "That nation has no siege train to spare."
                   : purchase_refusal(unit, marl_tables(board)->train_cost, turn);
    default:
        return NULL;
    }
}
