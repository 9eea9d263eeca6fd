#include "rules/west1914/pieces.h"

enum {
    GERMAN,
    FRENCH,
    BRITISH,
    BELGIAN,
    DUTCH
};
enum {
    CORPS,
    DIVISION,
    BRIGADE
};

static const struct {
    int nation;
    WestArm arm;
    int size;
    GunLine guns;
} traits[COUNTER_TYPES] = {
    [GERMAN_A] = {GERMAN, WEST_FOOT, CORPS, GUNS_150},
    [GERMAN_R] = {GERMAN, WEST_FOOT, CORPS, GUNS_NONE},
    [GERMAN_LW] = {GERMAN, WEST_FOOT, CORPS, GUNS_NONE},
    [GERMAN_CAVALRY] = {GERMAN, WEST_HORSE, DIVISION, GUNS_NONE},
    [GERMAN_210] = {GERMAN, WEST_GUNS, BRIGADE, GUNS_210},
    [GERMAN_SIEGE] = {GERMAN, WEST_GUNS, BRIGADE, GUNS_SIEGE},
    [FRENCH_ACTIVE] = {FRENCH, WEST_FOOT, CORPS, GUNS_NONE},
    [FRENCH_R] = {FRENCH, WEST_FOOT, CORPS, GUNS_NONE},
    [FRENCH_T] = {FRENCH, WEST_FOOT, CORPS, GUNS_NONE},
    [FRENCH_CAVALRY] = {FRENCH, WEST_HORSE, DIVISION, GUNS_NONE},
    [FRENCH_AL] = {FRENCH, WEST_GUNS, BRIGADE, GUNS_210},
    [BRITISH_CORPS] = {BRITISH, WEST_FOOT, CORPS, GUNS_NONE},
    [BRITISH_DIVISION] = {BRITISH, WEST_HORSE, DIVISION, GUNS_NONE},
    [BRITISH_BRIGADE] = {BRITISH, WEST_HORSE, BRIGADE, GUNS_NONE},
    [BELGIAN_CORPS] = {BELGIAN, WEST_FOOT, CORPS, GUNS_NONE},
    [BELGIAN_CAVALRY] = {BELGIAN, WEST_HORSE, DIVISION, GUNS_NONE},
    [DUTCH_LW] = {DUTCH, WEST_FOOT, DIVISION, GUNS_NONE},
};

const WestTables *
west_tables(const Board *board)
{
    return board->setting->tables;
}

const Counter *
west_counter(const Entity *unit)
{
    return &west_tables(unit->board)->counters[entity_get(unit, W_TYPE)];
}

int
west_steps(const Entity *unit)
{
    return MIN(entity_get(unit, W_STEPS), west_counter(unit)->steps);
}

Factors
west_factors(const Entity *unit)
{
    const Counter *counter = west_counter(unit);
    return counter->factors[counter->steps - west_steps(unit)];
}

WestArm
west_arm(const Entity *unit)
{
    return traits[entity_get(unit, W_TYPE)].arm;
}

GunLine
west_guns(const Entity *unit)
{
    return traits[entity_get(unit, W_TYPE)].guns;
}

void
west_refresh(Entity *unit)
{
    Factors factors = west_factors(unit);
    g_autofree char *text =
        g_strdup_printf("%d-%d-%d", factors.attack, factors.prepared, factors.move);
    entity_set_text(unit, W_FACTORS, text);
    entity_set(unit, W_STEPS, west_steps(unit));
    entity_set(unit, W_NATION, traits[entity_get(unit, W_TYPE)].nation);
    entity_set(unit, W_ARM, (int)west_arm(unit));
    entity_set(unit, W_SIZE, traits[entity_get(unit, W_TYPE)].size);
}

gboolean
west_afield(const Entity *unit)
{
    return unit != NULL && unit->presence == PRESENCE_ACTIVE && unit->hex != HEX_NONE;
}

Direction
west_facing(const Entity *unit)
{
    return (Direction)entity_get(unit, W_FACING);
}

gboolean
west_in_front(Direction facing, Direction way)
{
    return (way + DIRECTIONS + 1 - facing) % DIRECTIONS <= 2;
}

Direction
west_way_to(const Grid *grid, Hex from, Hex to)
{
    g_autoptr(GArray) line = hex_line(grid, from, to);
    Direction way =
        line->len > 1 ? hex_direction(grid, from, g_array_index(line, Hex, 1)) : DIRECTIONS;
    return way != DIRECTIONS ? way : DIRECTION_N;
}

gboolean
west_is_rough(const Board *board, Hex hex)
{
    return map_terrain(board->map, hex) != TERRAIN_CLEAR;
}

gboolean
west_is_neutral(const Board *board, Hex hex)
{
    const Entity *game = board_game(board);
    const GArray *ground = entity_hexes(game, W_NEUTRAL_GROUND);
    for (guint i = 0; i < ground->len; i++) {
        if (g_array_index(ground, Hex, i) == hex)
            return !entity_get(game, W_VIOLATED);
    }
    return FALSE;
}

static gboolean
is_foe(const Entity *side, const Entity *other)
{
    return (other->kind == ENTITY_UNIT || other->kind == ENTITY_CONTACT) && other->owner != side;
}

GPtrArray *
west_enemies(const Entity *side, Hex hex)
{
    GPtrArray *enemies = g_ptr_array_new();
    EACH (Entity, other, board_at(side->board, hex)) {
        if (is_foe(side, other))
            g_ptr_array_add(enemies, other);
    }
    return enemies;
}

gboolean
west_enemy_in(const Entity *side, Hex hex)
{
    const GPtrArray *stack = board_at(side->board, hex);
    EACH (const Entity, other, stack) {
        if (is_foe(side, other))
            return TRUE;
    }
    return FALSE;
}

gboolean
west_enemy_beside(const Entity *side, Hex hex)
{
    for (Direction way = DIRECTION_N; way < DIRECTIONS; way++) {
        Hex next = hex_neighbour(side->board->grid, hex, way);
        if (next != HEX_NONE && west_enemy_in(side, next))
            return TRUE;
    }
    return FALSE;
}

gboolean
west_friend_in(const Entity *side, Hex hex)
{
    EACH (const Entity, other, board_at(side->board, hex)) {
        if (other->kind == ENTITY_UNIT && other->owner == side)
            return TRUE;
    }
    return FALSE;
}

Hex
west_nearest_enemy(const Entity *unit, int range)
{
    const Grid *grid = unit->board->grid;
    g_autoptr(GArray) area = hex_area(grid, unit->hex, range);
    Hex best = HEX_NONE;
    for (guint i = 0; i < area->len; i++) {
        Hex hex = g_array_index(area, Hex, i);
        if (west_enemy_in(unit->owner, hex) &&
            (best == HEX_NONE ||
             hex_distance(grid, unit->hex, hex) < hex_distance(grid, unit->hex, best)))
            best = hex;
    }
    return best;
}

static int
half_corps(const Entity *unit)
{
    return west_arm(unit) == WEST_FOOT ? 2 : 1;
}

gboolean
west_has_room(const Entity *unit, Hex hex)
{
    int load = half_corps(unit);
    EACH (const Entity, other, board_at(unit->board, hex)) {
        if (other->kind == ENTITY_UNIT && other != unit && other->owner == unit->owner)
            load += half_corps(other);
    }
    return load <= 2 * west_tables(unit->board)->stacking;
}

static void
guess(Entity *contact)
{
    for (int type = COUNTER_TYPES - 1; type >= 0; type--) {
        if (traits[type].nation == entity_get(contact, W_NATION) &&
            (int)traits[type].arm == entity_get(contact, W_ARM))
            entity_set(contact, W_TYPE, type);
    }
}

Board *
west_picture(const View *view)
{
    Board *board = board_copy(view->board);
    int fresh = view->calendar.played - (board->setting->fog == FOG_COMMANDER);
    EACH (const Entity, contact, board_all(view->board, ENTITY_CONTACT)) {
        if (contact->sighting.seen < fresh)
            board_remove(board_find(board, contact->id));
        else if (contact->sighting.level < PERCEPTION_FULL)
            guess(board_find(board, contact->id));
    }
    return board;
}
