/* What a scenario gives beyond the common fields. */
#include "engine/load/table.h"
#include "rules/free/world/steps.h"

void
free_muster(Entity *unit)
{
    entity_set(unit, ATTR_SYMBOL, free_type(unit)->symbol);
    if (!entity_get(unit, ATTR_MUSTERED) && entity_get(unit, ATTR_STRENGTH) == 0)
        entity_set(unit, ATTR_STRENGTH, free_type(unit)->strength);
    entity_set(unit, ATTR_MUSTERED, TRUE);
}

static void
read_objective(Entity *place, Field points)
{
    value_read(place, ATTR_OBJECTIVE, points);
}

void
free_load(Board *board, Field scenario)
{
    table_each_place(board, field_get(scenario, "objectives"), read_objective);
    EACH (Entity, unit, board_all(board, ENTITY_UNIT)) {
        free_muster(unit);
        if (entity_get(unit, ATTR_ARRIVES) > 0 && unit->hex != HEX_NONE)
            board_set_presence(unit, PRESENCE_WAITING);
    }
    EACH (const Entity, side, board_all(board, ENTITY_SIDE)) {
        if (tables_of(board)->supply_range > 0 && entity_hexes(side, ATTR_DEPOTS)->len == 0)
            field_fault(field_get(scenario, "sides"),
                        "\"%s\" needs \"depots\", since the game has supply", side->id);
    }
}
