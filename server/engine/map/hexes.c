#include "engine/map/hexes.h"

gboolean
hexes_have(const GArray *hexes, Hex hex)
{
    for (guint i = 0; i < hexes->len; i++) {
        if (hexes_at(hexes, i) == hex)
            return TRUE;
    }
    return FALSE;
}

Hex
hexes_nearest(const Grid *grid, const GArray *hexes, Hex from)
{
    Hex nearest = HEX_NONE;
    int least = G_MAXINT;
    for (guint i = 0; i < hexes->len; i++) {
        int distance = hex_distance(grid, from, hexes_at(hexes, i));
        if (distance < least) {
            least = distance;
            nearest = hexes_at(hexes, i);
        }
    }
    return nearest;
}

int
hexes_distance(const Grid *grid, const GArray *hexes, Hex from)
{
    Hex nearest = hexes_nearest(grid, hexes, from);
    return nearest != HEX_NONE ? hex_distance(grid, from, nearest) : G_MAXINT;
}

Hex
hex_nearer(const Grid *grid, Hex from, Hex best, Hex hex)
{
    if (best == HEX_NONE)
        return hex;
    return hex_distance(grid, from, hex) < hex_distance(grid, from, best) ? hex : best;
}

Direction
hex_bearing(const Grid *grid, Hex from, Hex to)
{
    g_autoptr(GArray) line = hex_line(grid, from, to);
    Direction way = line->len > 1 ? hex_direction(grid, from, hexes_at(line, 1)) : DIRECTIONS;
    return way != DIRECTIONS ? way : DIRECTION_N;
}

GArray *
hexes_over_land(const Map *map, Hex from, Hex to)
{
    GArray *line = hex_line(&map->grid, from, to);
    for (guint i = line->len; i-- > 0 && line->len > 1;) {
        Hex hex = hexes_at(line, i);
        if (!grid_contains(&map->grid, hex) || map_terrain(map, hex) == TERRAIN_SEA)
            g_array_remove_index(line, i);
    }
    return line;
}

Hex
hexes_spread(const GArray *line, guint index, guint count)
{
    guint gaps = count - 1;
    return hexes_at(line,
                    gaps == 0 ? line->len / 2 : (2 * index * (line->len - 1) + gaps) / (2 * gaps));
}
