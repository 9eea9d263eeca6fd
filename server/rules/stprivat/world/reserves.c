/* The reserves of a what-if: France's four groups, and the formations that Prussia dices for. */
#include "rules/stprivat/world/steps.h"

Hex
privat_reserve_road(const Board *board)
{
    const Grid *grid = board->grid;
    Block square = squares_find(board->map, entity_text(board_game(board), ATTR_RESERVE_ENTRY));
    for (int i = 0; i < grid_size(grid); i++) {
        Hex hex = grid_hex(grid, i);
        if (block_contains(square, hex) && map_has_road(board->map, hex) &&
            (hex_row(hex) == grid->rows || hex_column(hex) == grid->columns))
            return hex;
    }
    return block_middle(square);
}

static void
emit_coming(const PrivatPhase *phase, const Entity *formation, int time)
{
    turn_tell(phase->turn, EV_RESERVES, phase->side,
              json_pack("{s:s*, s:o}", "formation", formation != NULL ? formation->name : NULL,
                        "time", privat_time_json(time)));
}

/* Makes France's groups due, one a phase from `first` at `time`, and any before it with that. */
static void
summon_french(const PrivatPhase *phase, int first, int time)
{
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        int group = entity_get(unit, ATTR_GROUP);
        if (unit->presence == PRESENCE_WAITING && group >= GROUP_RESERVE_1)
            entity_set(unit, ATTR_ARRIVES, privat_later(time, MAX(0, group - first)));
    }
    entity_set(phase->side, ATTR_SUMMONED, TRUE);
    emit_coming(phase, NULL, time);
}

static void
call_prussians(const PrivatPhase *phase, int cause, int time)
{
    Entity *game = board_game(phase->board);
    if (phase->tables->prussian_call == cause && entity_get(game, ATTR_CALLED) == 0)
        entity_set(game, ATTR_CALLED, time);
}

/* One move before the battle: as ordered, or else straight in from the edge. */
static void
move_early(const PrivatPhase *phase, Entity *unit, Hex road)
{
    const Order *order = privat_duty(phase, unit);
    March march = {.goal = hex_row(road) == phase->board->grid->rows
                               ? hex_at(hex_column(unit->hex), 1)
                               : hex_at(1, hex_row(unit->hex))};
    if (order != NULL && verb_of(order) != VERB_MOVE && verb_of(order) != VERB_CHARGE)
        return;
    if (order != NULL)
        march = privat_march_for(unit, order);
    march.on_hill = map_terrain(phase->board->map, unit->hex) == TERRAIN_HILLS;
    g_autoptr(GArray) path = privat_route(unit, march);
    privat_walk(unit, path);
}

/* Moves the earlier groups once, and then places this one. */
static void
place_early_group(const PrivatPhase *phase, int group)
{
    Hex road = privat_reserve_road(phase->board);
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        int own = entity_get(unit, ATTR_GROUP);
        if (own >= GROUP_RESERVE_1 && own < group && piece_is_on_map(unit))
            move_early(phase, unit, road);
    }
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        if (entity_get(unit, ATTR_GROUP) == group && unit->presence == PRESENCE_WAITING)
            privat_enter(phase->turn, unit, road != HEX_NONE ? road : unit->hex, NULL);
    }
}

void
privat_call_early(const PrivatPhase *phase, int rolls)
{
    const PrivatTables *tables = phase->tables;
    int moves = 0, next = privat_later(tables->start, 1);
    place_early_group(phase, GROUP_RESERVE_1);
    while (moves < rolls &&
           turn_roll(phase->turn, DIE, "early", "%d", moves + 1) >= tables->early_needs)
        place_early_group(phase, GROUP_RESERVE_1 + ++moves);
    entity_add(privat_prussia(phase->board), ATTR_EARNED,
               tables->early_cost + moves * tables->early_move_cost);
    summon_french(phase, GROUP_RESERVE_1 + moves + 1, next);
    call_prussians(phase, CALL_FRENCH_RESERVES, next);
}

static void
dice_french(const PrivatPhase *phase)
{
    const PrivatTables *tables = phase->tables;
    int attempt = CLAMP(privat_turns_between(tables->start, phase->time) - 1, 0, RESERVE_ROLLS - 1);
    if (!tables->what_if || entity_get(phase->side, ATTR_SUMMONED) ||
        turn_roll(phase->turn, TEN_SIDED, "reserves", "french") < tables->french_needs[attempt])
        return;
    summon_french(phase, GROUP_RESERVE_1, phase->time);
    call_prussians(phase, CALL_FRENCH_RESERVES, privat_later(phase->time, 1));
}

/* TRUE if French troops stand on the low ground west of the hills. */
static gboolean
french_have_advanced(const Board *board)
{
    g_autoptr(GPtrArray) units = pieces_on_map(privat_france(board));
    EACH (const Entity, unit, units) {
        if (!privat_is_troops(unit) || map_terrain(board->map, unit->hex) == TERRAIN_HILLS)
            continue;
        for (int column = hex_column(unit->hex); column <= board->grid->columns; column++) {
            if (map_terrain(board->map, hex_at(column, hex_row(unit->hex))) == TERRAIN_HILLS)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_waiting_with(const Entity *unit, const Entity *formation)
{
    return unit->presence == PRESENCE_WAITING &&
           privat_superior_with(unit, ATTR_CALLED_ON) == formation;
}

/* Makes its units that are still to come due from `time`, unless they are due sooner. */
static void
set_out(Entity *formation, int time)
{
    entity_set(formation, ATTR_SET_OUT, time);
    EACH (Entity, unit, board_all(formation->board, ENTITY_UNIT)) {
        int due = entity_get(unit, ATTR_ARRIVES);
        int when = privat_later(time, entity_get(unit, ATTR_WAVE));
        if (is_waiting_with(unit, formation) && (due == 0 || when < due)) {
            entity_set(unit, ATTR_ARRIVES, when);
            entity_set_text(unit, ATTR_ENTRY, entity_text(formation, ATTR_ENTRY));
        }
    }
}

void
privat_come_first(Entity *division)
{
    Entity *corps = privat_superior_with(division, ATTR_CALLED_ON);
    EACH (Entity, unit, board_all(division->board, ENTITY_UNIT)) {
        if (corps == NULL || !is_waiting_with(unit, corps) || unit->parent == corps ||
            entity_get(unit, ATTR_WAVE) == 0)
            continue;
        entity_set(unit, ATTR_WAVE, entity_is_under(unit, division) ? 1 : 2);
        entity_set(unit, ATTR_ARRIVES, 0);
    }
    if (corps != NULL && entity_get(corps, ATTR_SET_OUT) > 0)
        set_out(corps, entity_get(corps, ATTR_SET_OUT));
}

static gboolean
is_uncalled(const Entity *formation)
{
    EACH (const Entity, unit, board_all(formation->board, ENTITY_UNIT)) {
        if (is_waiting_with(unit, formation) && entity_get(unit, ATTR_ARRIVES) == 0)
            return TRUE;
    }
    return FALSE;
}

static void
dice_prussians(const PrivatPhase *phase)
{
    const PrivatTables *tables = phase->tables;
    if (tables->prussian_call == CALL_FRENCH_ADVANCE && french_have_advanced(phase->board))
        call_prussians(phase, CALL_FRENCH_ADVANCE, phase->time);
    EACH (Entity, formation, board_all(phase->board, ENTITY_FORMATION)) {
        int needs = entity_get(formation, ATTR_CALLED_ON);
        int from = tables->prussian_call == CALL_CLOCK
                       ? MAX(tables->start, entity_get(formation, ATTR_DICED_FROM))
                       : entity_get(board_game(phase->board), ATTR_CALLED);
        if (needs == 0 || from == 0 || from > phase->time || !is_uncalled(formation) ||
            turn_roll(phase->turn, TEN_SIDED, "reserves", "%s", formation->id) <
                MAX(tables->easiest, needs - privat_turns_between(from, phase->time)))
            continue;
        set_out(formation, phase->time);
        emit_coming(phase, formation, phase->time);
    }
}

void
privat_dice_reserves(const PrivatPhase *phase)
{
    if (privat_is_french(phase->side))
        dice_french(phase);
    else
        dice_prussians(phase);
}
