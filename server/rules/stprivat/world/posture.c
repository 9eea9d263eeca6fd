/* The orders that move nobody: formation, facing, targets, entrenchments and entry. */
#include "engine/table.h"
#include "rules/stprivat/deploy.h"
#include "rules/stprivat/world/steps.h"

void
privat_dig(Entity *unit, const char *which)
{
    g_autofree char *id = g_strdup_printf("%s-%s-trench", unit->id, which);
    g_autofree char *name =
        g_strconcat("Entrenchment facing ", privat_facings[entity_get(unit, UNIT_FACING)], NULL);
    Entity *trench = board_find(unit->board, id);
    if (trench == NULL)
        trench = board_add(unit->board, ENTITY_MARKER, id, name, unit->owner);
    entity_set(trench, UNIT_FACING, entity_get(unit, UNIT_FACING));
    board_move(trench, unit->hex);
}

static void
entrench(const PrivatPhase *phase, Entity *unit)
{
    if (!entity_get(unit, UNIT_TRENCH) || !piece_is_on_map(unit))
        return;
    if (map_terrain(phase->board->map, unit->hex) != TERRAIN_HILLS ||
        privat_inches(phase->board, unit->hex, entity_get(unit, UNIT_HOME)) >
            phase->tables->trench_range) {
        tell_of(phase->turn, TOLD_LAPSED, unit,
                args_with(
                    privat_unit_args(unit, HEX_NONE),
                    json_pack("{s:s}", "why", "an entrenchment must be on a hill near its first")));
        return;
    }
    privat_dig(unit, "second");
    entity_set(unit, UNIT_TRENCH, FALSE);
    tell_of(phase->turn, TOLD_ENTRENCHED, unit, privat_unit_args(unit, unit->hex));
}

/* One that is still to come may choose to come in column, but not to leave it. */
static void
take_form(const PrivatPhase *phase, Entity *unit, int form)
{
    if (unit->presence == PRESENCE_WAITING
            ? form == FORM_COLUMN
            : phase->turn->number > SET_UP_TURN || privat_may_start_as(unit, form))
        entity_set(unit, UNIT_FORM, form);
}

static void
obey(const PrivatPhase *phase, const Order *order, Entity *unit)
{
    Hex to = order_hex(order, phase->board->grid, "to");
    if (privat_says(order, DO_FIRE) &&
        (privat_is(unit, ARM_INFANTRY) || privat_is(unit, ARM_ARTILLERY)))
        entity_set(unit, UNIT_TARGET, to);
    else if (privat_says(order, DO_FALL_BACK) && !privat_is(unit, ARM_LEADER))
        entity_set(unit, UNIT_REFUGE, to);
    else if (privat_says(order, DO_FACE))
        entity_set(unit, UNIT_FACING, (int)hex_bearing(phase->board->grid, unit->hex, to));
    else if (privat_says(order, DO_TURN))
        entity_set(unit, UNIT_FACING, table_index(privat_facings, order_text(order, "way")));
    else if (privat_says(order, DO_LIE) && privat_is(unit, ARM_INFANTRY))
        take_form(phase, unit, FORM_LYING);
    else if (privat_says(order, DO_FORM) && privat_is_troops(unit))
        take_form(phase, unit, privat_form_of(order));
    else if (privat_says(order, DO_ENTRENCH))
        entrench(phase, unit);
    else if (privat_says(order, DO_ENTER) && unit->presence == PRESENCE_WAITING &&
             privat_in_squares(phase->board, entity_text(unit, UNIT_ENTRY), to))
        board_move(unit, to);
}

void
privat_posture(const PrivatPhase *phase, int verb)
{
    EACH (const Order, order, phase->turn->orders) {
        if (!privat_says(order, verb) || !g_str_equal(order->side, phase->side->id))
            continue;
        g_autoptr(GPtrArray) units = privat_addressed(phase->board, order);
        if (verb == DO_FIRST && units->len > 0)
            privat_come_first(board_find(phase->board, order->subject));
        EACH (Entity, unit, units)
            obey(phase, order, unit);
    }
}
