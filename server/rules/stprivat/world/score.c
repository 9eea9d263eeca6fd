/* Victory points. Those for places and losses are counted afresh from the table each turn, so they
 * follow whatever the umpire enters. */
#include "rules/stprivat/world/steps.h"

enum {
    METZ_COLUMN = 4 * SQUARE_HEXES + 1
}; /* the first of square E */

void
privat_earn(Entity *side, int points)
{
    entity_set(side, SIDE_EARNED, entity_get(side, SIDE_EARNED) + points);
}

static gboolean
hill_is_approached(const PrivatPhase *phase)
{
    const Board *board = phase->board;
    for (int i = 0; i < grid_size(board->grid); i++) {
        Hex hex = grid_hex(board->grid, i);
        if (map_terrain(board->map, hex) == TERRAIN_HILLS &&
            privat_enemy_range(phase->side, hex) <= phase->tables->hill_range)
            return TRUE;
    }
    return FALSE;
}

void
privat_score_phase(const PrivatPhase *phase)
{
    EACH (const Entity, place, board_all(phase->board, ENTITY_PLACE)) {
        if (place->owner == phase->side)
            privat_earn(phase->side, entity_get(place, PLACE_HOLDING));
    }
    int turn = privat_turns_between(phase->tables->hill_from, phase->time);
    if (turn >= 0 && turn < HILL_TURNS && !hill_is_approached(phase))
        privat_earn(phase->side, phase->tables->hill[turn]);
}

static int
for_places(const Entity *side)
{
    const PrivatTables *tables = privat_tables(side->board);
    int points = 0, held = 0;
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE)) {
        int worth = place->owner == side
                        ? entity_get(place, privat_is_french(side) ? PLACE_FRENCH : PLACE_PRUSSIAN)
                        : 0;
        points += worth;
        held += worth > 0;
    }
    return points + (held >= 3 ? tables->three_places : held == 2 ? tables->two_places : 0);
}

static int
for_losses(const Entity *side)
{
    int stands = 0, batteries = 0;
    EACH (const Entity, unit, board_all(side->board, ENTITY_UNIT)) {
        gboolean gone = unit->presence == PRESENCE_GONE;
        if (unit->owner == side)
            continue;
        if (privat_is_troops(unit))
            stands +=
                MAX(0, entity_get(unit, UNIT_FULL) - (gone ? 0 : entity_get(unit, UNIT_STANDS)));
        batteries += gone && privat_is(unit, ARM_ARTILLERY);
    }
    return stands / privat_tables(side->board)->score_stands + batteries;
}

static const Entity *
holder_of_the_road(const Board *board)
{
    EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
        if (!privat_is_french(unit) && privat_on_table(unit) && privat_is(unit, ARM_INFANTRY) &&
            hex_column(unit->hex) >= METZ_COLUMN)
            return unit->owner;
    }
    return privat_france(board);
}

void
privat_victory(Turn *turn)
{
    const Board *board = turn->board;
    EACH (Entity, side, board_all(board, ENTITY_SIDE))
        entity_set(
            side, SIDE_POINTS,
            entity_get(side, SIDE_EARNED) + for_places(side) + for_losses(side) +
                (holder_of_the_road(board) == side ? privat_tables(board)->road_to_metz : 0));
    if (turn->number < board->setting->turns)
        return;
    int french = entity_get(privat_france(board), SIDE_POINTS),
        prussian = entity_get(privat_prussia(board), SIDE_POINTS);
    turn_tell(turn, TOLD_SCORE, NULL,
              json_pack("{s:i, s:i}", "french", french, "prussian", prussian));
    turn_end_game(turn,
                  french == prussian  ? NULL
                  : french > prussian ? privat_france(board)
                                      : privat_prussia(board),
                  "Night ends the battle.");
}
