/* The way by which a unit gives ground. */
#include "rules/marne/world/steps.h"

/* The sum of the squares of the straight distances, which is greatest straight back. */
static int
remoteness(const Grid *grid, const GArray *threats, Hex hex)
{
    int sum = 0;
    int low = grid->odd_low ? 1 : -1;
    for (guint i = 0; i < threats->len; i++) {
        Hex threat = hexes_at(threats, i);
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
    if (!marne_crossable(board, from, edge) || enemy_in(board, unit->owner, to) ||
        marne_in_zone(board, to, unit->owner))
        return HEX_NONE;
    if (!withdrawal->reacting && hexes_distance(board->grid, withdrawal->threats, to) <=
                                     hexes_distance(board->grid, withdrawal->threats, from))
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
    return g_array_append_vals(hexes_new(), best, twice ? 3 : 2);
}
