/* Losses, retreats and captures; see rules/west1914/world/steps.h. */
#include "engine/turn.h"
#include "engine/value.h"
#include "rules/west1914/world/steps.h"

void
west_tell(Turn *turn, int type, const Entity *unit, json_t *args)
{
    west_news(turn->world->events, type, unit, args)->order =
        turn->cause != NULL ? turn->cause->id : 0;
}

void
west_tell_at(Turn *turn, int type, const Entity *unit)
{
    west_tell(turn, type, unit,
              json_pack("{s:o}", "hex", hex_to_json(turn->board->grid, unit->hex)));
}

void
west_tell_lapse(Turn *turn, const Entity *unit, const char *why)
{
    g_autofree char *text = order_describe(turn->cause, turn->board);
    west_tell(turn, TOLD_LAPSED, unit, json_pack("{s:s, s:s}", "order", text, "why", why));
}

void
west_raze(Turn *turn, const Entity *side, Hex hex, unsigned which)
{
    Forts forts = west_forts_against(side, hex);
    for (int i = 0; i < forts.count; i++) {
        EACH (const Entity, told, which & (1U << i) ? board_all(turn->board, ENTITY_SIDE) : NULL)
            turn_tell(turn, TOLD_FORT_LOST, told,
                      json_pack("{s:o, s:s, s:b}", "hex", hex_to_json(turn->board->grid, hex),
                                "grade", west_grade_names[forts.list[i].grade], "ours",
                                told != side));
    }
    if (forts.count > 0)
        west_forts_remove(board_place_at(turn->board, hex), which);
}

static void
violate(Turn *turn, const Entity *side)
{
    entity_set(board_game(turn->board), W_VIOLATED, TRUE);
    turn_tell(turn, TOLD_VIOLATED, NULL, json_pack("{s:s}", "side", side->name));
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (!entity_get(unit, W_NEUTRAL))
            continue;
        entity_set(unit, W_NEUTRAL, FALSE);
        unit->owner = west_opponent(side);
        unit->parent = NULL;
    }
}

void
west_enter(Turn *turn, const Entity *unit, Hex hex)
{
    if (west_is_neutral(turn->board, hex))
        violate(turn, unit->owner);
    Entity *place = board_place_at(turn->board, hex);
    if (place == NULL || place->owner == unit->owner)
        return;
    west_raze(turn, unit->owner, hex, G_MAXUINT);
    if (entity_get(place, W_OBJECTIVE) > 0)
        west_tell(turn, TOLD_TOOK, unit,
                  json_pack("{s:o}", "hex", hex_to_json(turn->board->grid, hex)));
    place->owner = unit->owner;
}

void
west_reduce(Turn *turn, Entity *unit)
{
    if (west_steps(unit) == 1) {
        west_tell_at(turn, TOLD_DESTROYED, unit);
        board_set_presence(unit, PRESENCE_GONE);
        return;
    }
    entity_set(unit, W_STEPS, west_steps(unit) - 1);
    west_refresh(unit);
    west_tell(turn, TOLD_REDUCED, unit,
              json_pack("{s:s}", "factors", entity_text(unit, W_FACTORS)));
}

/* The lowest loses the next step. */
static int
shelter(const Entity *unit)
{
    return 100 * entity_get(unit, W_LOSSES) + 10 * (west_arm(unit) == WEST_GUNS) - west_steps(unit);
}

void
west_suffer(Turn *turn, const GPtrArray *units, Entity *first, int steps)
{
    for (int step = 0; step < steps; step++) {
        Entity *victim = NULL;
        EACH (Entity, unit, units) {
            if (west_afield(unit) && (victim == NULL || shelter(unit) < shelter(victim)))
                victim = unit;
        }
        if (victim == NULL)
            return;
        Entity *victor = west_opponent(victim->owner);
        entity_set(victor, W_KILLS, entity_get(victor, W_KILLS) + 1);
        west_reduce(turn, step == 0 && first != NULL ? first : victim);
    }
}

static int
gap_to(const GPtrArray *units, Hex hex)
{
    int gap = G_MAXINT;
    EACH (const Entity, unit, units)
        gap = west_afield(unit) ? MIN(gap, hex_distance(unit->board->grid, unit->hex, hex)) : gap;
    return gap;
}

static gboolean
can_flee(const Entity *unit, const GPtrArray *attackers, Hex from, Hex to)
{
    const Board *board = unit->board;
    if (to == HEX_NONE || to == unit->hex || map_terrain(board->map, to) == TERRAIN_SEA ||
        west_is_neutral(board, to) || west_barred(unit->owner, from, to) ||
        !west_has_room(unit, to))
        return FALSE;
    return gap_to(attackers, to) >= gap_to(attackers, from) &&
           (west_friend_in(unit->owner, to) || !west_enemy_beside(unit->owner, to));
}

static int
distance_to_safety(const Entity *unit, Hex hex)
{
    const Grid *grid = unit->board->grid;
    if (entity_get(unit, W_RALLY) != HEX_NONE)
        return hex_distance(grid, hex, entity_get(unit, W_RALLY));
    const GArray *home = entity_hexes(unit->owner, W_HOME);
    int least = 2 * HEX_MAX_COORDINATE;
    for (guint i = 0; i < home->len; i++)
        least = MIN(least, hex_distance(grid, hex, g_array_index(home, Hex, i)));
    return least;
}

Hex
west_refuge(const Entity *unit, const GPtrArray *attackers, int left)
{
    const Grid *grid = unit->board->grid;
    Hex best = HEX_NONE;
    int best_merit = G_MININT;
    for (Direction way = DIRECTION_N; way < DIRECTIONS; way++) {
        Hex hex = hex_neighbour(grid, unit->hex, way);
        if (!can_flee(unit, attackers, unit->hex, hex))
            continue;
        gboolean onward = left < 2;
        for (Direction next = DIRECTION_N; next < DIRECTIONS; next++)
            onward = onward || can_flee(unit, attackers, hex, hex_neighbour(grid, hex, next));
        int merit = 8 * onward + 3 * MIN(gap_to(attackers, hex), 9) - distance_to_safety(unit, hex);
        if (merit > best_merit) {
            best = hex;
            best_merit = merit;
        }
    }
    return best;
}

/* Returns how many hexes it could not make. */
static int
fall_back(Turn *turn, Entity *unit, const GPtrArray *attackers, int hexes, Hex ruled)
{
    Hex start = unit->hex;
    gboolean sent = ruled != HEX_NONE && map_terrain(turn->board->map, ruled) != TERRAIN_SEA &&
                    !west_enemy_in(unit->owner, ruled) && west_has_room(unit, ruled);
    int left = sent ? 1 : hexes;
    for (; left > 0; left--) {
        Hex hex = sent ? ruled : west_refuge(unit, attackers, left);
        if (hex == HEX_NONE)
            break;
        board_move(unit, hex);
        west_enter(turn, unit, hex);
    }
    if (unit->hex != start)
        west_tell_at(turn, TOLD_RETREATED, unit);
    return left;
}

void
west_retreat(Turn *turn, const GPtrArray *defenders, const GPtrArray *attackers, int hexes,
             Hex ruled)
{
    g_autoptr(GPtrArray) cornered = g_ptr_array_new();
    int steps = 0;
    EACH (Entity, unit, defenders) {
        int missed = west_afield(unit) ? fall_back(turn, unit, attackers, hexes, ruled) : 0;
        if (missed > 0)
            g_ptr_array_add(cornered, unit);
        steps = MAX(steps, missed);
    }
    if (steps == 0)
        return;
    const Entity *first = cornered->pdata[0];
    event_about(turn_tell(turn, TOLD_CORNERED, first->owner,
                          json_pack("{s:o, s:i}", "hex", hex_to_json(turn->board->grid, first->hex),
                                    "steps", steps)),
                first->id);
    west_suffer(turn, cornered, NULL, steps);
}
