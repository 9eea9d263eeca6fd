/* Giving ground: the way of a retreat, and the cavalry's reaction and scouting. */
#include "engine/value.h"
#include "rules/marne/world/steps.h"

static int
nearest(const Grid *grid, const GArray *threats, Hex hex)
{
    int least = G_MAXINT;
    for (guint i = 0; i < threats->len; i++)
        least = MIN(least, hex_distance(grid, g_array_index(threats, Hex, i), hex));
    return least;
}

/* The sum of the squares of the straight distances, which is greatest straight back. */
static int
remoteness(const Grid *grid, const GArray *threats, Hex hex)
{
    int sum = 0;
    int low = grid->odd_low ? 1 : -1;
    for (guint i = 0; i < threats->len; i++) {
        Hex threat = g_array_index(threats, Hex, i);
        int across = hex_column(hex) - hex_column(threat);
        int down = 2 * (hex_row(hex) - hex_row(threat)) +
                   low * (hex_column(hex) % 2 - hex_column(threat) % 2);
        sum += 3 * across * across + down * down;
    }
    return sum;
}

/* The hex over that edge, if the unit may fall back into it. */
static Hex
step_back(const Withdrawal *withdrawal, const Entity *unit, const GPtrArray *friends, Hex from,
          Direction edge)
{
    const Board *board = unit->board;
    Hex to = hex_neighbour(board->grid, from, edge);
    if (!marne_open(board, from, edge) || marne_enemy_in(board, to, unit->owner) ||
        marne_in_zone(board, to, unit->owner))
        return HEX_NONE;
    if (!withdrawal->reacting && nearest(board->grid, withdrawal->threats, to) <=
                                     nearest(board->grid, withdrawal->threats, from))
        return HEX_NONE;
    gboolean paired = FALSE;
    EACH (const Entity, other, friends)
        paired |= other != unit && other->hex == to && !marne_is(other, ARM_HEADQUARTERS);
    return marne_has_room(unit, to, paired) ? to : HEX_NONE;
}

/* Towards the wish, then straight back, then towards the headquarters. */
static gint64
merit(const Withdrawal *withdrawal, const Entity *unit, Hex hex, Hex wish)
{
    const Grid *grid = unit->board->grid;
    const Entity *headquarters = marne_headquarters(unit);
    gint64 score = wish != HEX_NONE ? -hex_distance(grid, hex, wish) : 0;
    score = score * G_MAXINT16 + remoteness(grid, withdrawal->threats, hex);
    return score * G_MAXINT16 -
           (headquarters != NULL ? hex_distance(grid, hex, headquarters->hex) : 0);
}

GArray *
marne_way_back(const Withdrawal *withdrawal, const Entity *unit, const GPtrArray *friends, Hex wish)
{
    Hex best[3] = {unit->hex};
    gint64 most = G_MININT64;
    gboolean twice = withdrawal->hexes == 2;
    for (int way = 0; way < (twice ? DIRECTIONS * DIRECTIONS : DIRECTIONS); way++) {
        Hex first = step_back(withdrawal, unit, friends, unit->hex, (Direction)(way % DIRECTIONS));
        Hex last = twice && first != HEX_NONE
                       ? step_back(withdrawal, unit, friends, first, (Direction)(way / DIRECTIONS))
                       : first;
        if (last == HEX_NONE || merit(withdrawal, unit, last, wish) <= most)
            continue;
        most = merit(withdrawal, unit, last, wish);
        best[1] = first;
        best[2] = last;
    }
    if (best[1] == HEX_NONE)
        return NULL;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Hex)), best, twice ? 3 : 2);
}

static void
react(MarnePhase *phase, Entity *cavalry)
{
    const Board *board = phase->board;
    g_autoptr(GArray) threats = g_array_new(FALSE, FALSE, sizeof(Hex));
    int factor = 0;
    EACH (const Entity, mover, phase->moved) {
        Direction edge =
            marne_on_map(mover) ? hex_direction(board->grid, cavalry->hex, mover->hex) : DIRECTIONS;
        if (edge != DIRECTIONS && marne_is(mover, ARM_INFANTRY) &&
            !marne_river(board, cavalry->hex, edge)) {
            g_array_append_val(threats, mover->hex);
            factor += entity_get(mover, UNIT_FACTOR);
        }
    }
    const Order *order = marne_order_for(phase->orders, cavalry, DO_EVADE);
    gboolean evades =
        order != NULL ? marne_verb(order) == DO_EVADE : factor > entity_get(cavalry, UNIT_FACTOR);
    if (threats->len == 0 || !evades)
        return;
    Withdrawal withdrawal = {.threats = threats, .hexes = 1, .reacting = TRUE};
    g_autoptr(GArray) path = marne_way_back(
        &withdrawal, cavalry, NULL, order != NULL ? order_hex(order, board->grid, "to") : HEX_NONE);
    if (path == NULL)
        return;
    board_move(cavalry, g_array_index(path, Hex, 1));
    marne_tell_of(phase, TOLD_REACTED, cavalry, cavalry->hex,
                  json_pack("{s:o}", "path", hexes_to_json(board->grid, path)));
}

static void
scout(Turn *turn, MarnePhase *phase, const Entity *cavalry)
{
    const MarneTables *tables = marne_tables(phase->board);
    gboolean near = FALSE;
    EACH (const Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        near |= unit->owner == phase->side && marne_on_map(unit) &&
                hex_distance(phase->board->grid, unit->hex, cavalry->hex) <= tables->scouting_range;
    }
    if (!near)
        return;
    int roll = turn_roll(turn, FACES, "scouting", "%s", cavalry->id);
    gboolean gained = roll >= tables->scouting_roll;
    marne_gain(cavalry->owner, gained, TRUE);
    marne_tell_of(phase, TOLD_SCOUTED, cavalry, cavalry->hex,
                  json_pack("{s:i, s:b}", "roll", roll, "gained", gained));
}

void
marne_cavalry(Turn *turn, MarnePhase *phase)
{
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        if (unit->owner != phase->side && marne_on_map(unit) && marne_is(unit, ARM_CAVALRY)) {
            react(phase, unit);
            scout(turn, phase, unit);
        }
    }
}
