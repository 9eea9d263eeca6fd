/* The cavalry's reaction to the enemy's moves, and its scouting. */
#include "engine/turn/plans.h"
#include "rules/marne/world/steps.h"

static void
react(MarnePhase *phase, Entity *cavalry)
{
    const Board *board = phase->board;
    g_autoptr(GArray) threats = hexes_new();
    int factor = 0;
    EACH (const Entity, mover, phase->moved) {
        Direction edge = piece_is_on_map(mover)
                             ? hex_direction(board->grid, cavalry->hex, mover->hex)
                             : DIRECTIONS;
        if (edge != DIRECTIONS && marne_is(mover, ARM_INFANTRY) &&
            !marne_river(board, cavalry->hex, edge)) {
            g_array_append_val(threats, mover->hex);
            factor += entity_get(mover, ATTR_FACTOR);
        }
    }
    const Order *order = marne_order_for(phase, cavalry, VERB_EVADE);
    gboolean evades =
        turn_posture(phase->loop->turn, cavalry) == POSTURE_EVADE ||
        (order != NULL ? verb_of(order) == VERB_EVADE : factor > entity_get(cavalry, ATTR_FACTOR));
    if (threats->len == 0 || !evades)
        return;
    Withdrawal withdrawal = {.threats = threats, .hexes = 1, .reacting = TRUE};
    g_autoptr(GArray) path = marne_way_back(
        &withdrawal, cavalry, NULL, order != NULL ? order_hex(order, board->grid, "to") : HEX_NONE);
    if (path == NULL)
        return;
    board_move(cavalry, hexes_at(path, 1));
    marne_emit(phase, EV_REACTED, cavalry, cavalry->hex,
               json_pack("{s:o}", "path", hexes_to_json(board->grid, path)));
}

static void
scout(Turn *turn, MarnePhase *phase, const Entity *cavalry)
{
    const MarneTables *tables = tables_of(phase->board);
    gboolean near = FALSE;
    EACH (const Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        near |= unit->owner == phase->side && piece_is_on_map(unit) &&
                hex_distance(phase->board->grid, unit->hex, cavalry->hex) <= tables->scouting_range;
    }
    if (!near)
        return;
    int roll = turn_roll(turn, FACES, "scouting", "%s", cavalry->id);
    gboolean gained = roll >= tables->scouting_roll;
    marne_gain(cavalry->owner, gained, TRUE);
    marne_emit(phase, EV_SCOUTED, cavalry, cavalry->hex,
               json_pack("{s:i, s:b}", "roll", roll, "gained", gained));
}

void
marne_cavalry(Turn *turn, MarnePhase *phase)
{
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        if (unit->owner != phase->side && piece_is_on_map(unit) && marne_is(unit, ARM_CAVALRY)) {
            react(phase, unit);
            scout(turn, phase, unit);
        }
    }
}
