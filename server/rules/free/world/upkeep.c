/* The end of each turn. */
#include "rules/free/world/steps.h"

static void
settle(Turn *turn, Entity *unit)
{
    const House *house = tables_of(turn->board);
    gboolean rested = !entity_get(unit, ATTR_BUSY) && !entity_get(unit, ATTR_UNSUPPLIED);
    for (int i = ATTR_OWN; i < house->attribute_count && rested; i++) {
        if (house->influences[i].rest != 0)
            entity_add(unit, i, house->influences[i].rest);
    }
    entity_set(unit, ATTR_BUSY, FALSE);
    if (entity_get(unit, ATTR_STRENGTH) > 0)
        return;
    house_tell(turn, G_MAXUINT, EV_DESTROYED, unit, args_at(turn, unit->hex));
    board_set_presence(unit, PRESENCE_GONE);
}

void
house_upkeep(Turn *turn)
{
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT))
        house_muster(unit);
    house_arrivals(turn);
    if (tables_of(turn->board)->supply_range > 0)
        house_trace_supply(turn);
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (piece_is_on_map(unit))
            settle(turn, unit);
    }
    house_move_couriers(turn);
}
