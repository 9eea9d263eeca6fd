#include "rules/marne/solitaire.h"

/* TRUE if a walk from the hex to the map's edge, along its row or column, crosses the river. */
static gboolean
crosses(const Board *board, Hex hex, int columns, int rows, const char *river)
{
    for (;;) {
        Hex next = hex_at(hex_column(hex) + columns, hex_row(hex) + rows);
        if (!grid_contains(board->grid, next))
            return FALSE;
        if (g_strcmp0(map_river(board->map, hex, hex_direction(board->grid, hex, next)), river) ==
            0)
            return TRUE;
        hex = next;
    }
}

static gboolean
is_beside(const Board *board, Hex hex, const char *river)
{
    for (Direction edge = DIRECTION_N; edge < DIRECTIONS; edge++) {
        if (g_strcmp0(map_river(board->map, hex, edge), river) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_of(const Entity *piece, const char *army)
{
    return g_strcmp0(entity_text(piece, ATTR_PRINTED), army) == 0;
}

SolitairePlan
marne_solitaire(const Board *known, int die)
{
    const MarneTables *tables = tables_of(known);
    gboolean over_ourcq = FALSE, at_marne = FALSE, over_morin = FALSE;
    EACH (const Entity, contact, board_all(known, ENTITY_CONTACT)) {
        if (!marne_is(contact, ARM_INFANTRY))
            continue;
        if (is_of(contact, tables->sixth_army)) {
            over_ourcq |= crosses(known, contact->hex, -1, 0, tables->ourcq);
        } else if (entity_get(contact, ATTR_SIZE) == SIZE_CORPS) {
            at_marne |= is_beside(known, contact->hex, tables->marne);
            over_morin |= (is_of(contact, tables->bef) || is_of(contact, tables->fifth_army)) &&
                          crosses(known, contact->hex, 0, 1, tables->grand_morin);
        }
    }
    return (SolitairePlan)tables->plans[over_ourcq && at_marne ? 2 : over_morin][die - 1];
}

Hex
marne_plan_goal(const Entity *unit, SolitairePlan plan)
{
    const Board *board = unit->board;
    const MarneTables *tables = tables_of(board);
    const char *army = unit->parent != NULL ? unit->parent->name : "";
    if (plan == PLAN_SOUTH)
        return hex_at(hex_column(unit->hex), board->grid->rows);
    if (plan != PLAN_HOLD && g_str_equal(army, tables->second_army))
        return plan == PLAN_PARIS ? marne_capital(board)
                                  : hex_parse(board->grid, tables->ourcq_hex);
    if (plan == PLAN_OURCQ_AND_SEZANNE && g_str_equal(army, tables->third_army))
        return hex_parse(board->grid, tables->sezanne_hex);
    return HEX_NONE;
}
