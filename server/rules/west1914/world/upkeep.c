/* The frame of the game: set-up, dates, arrivals, supply, sight and victory; see
 * rules/west1914/world/steps.h. */
#include "engine/knowledge.h"
#include "engine/path.h"
#include "engine/turn.h"
#include "rules/west1914/world/steps.h"

enum {
    ARRIVAL_RANGE = 3,
};

Entity *
west_side_to_play(const Board *board, int number)
{
    return west_tables(board)->alternate ? board_all(board, ENTITY_SIDE)->pdata[(number + 1) % 2]
                                         : NULL;
}

Entity *
west_opponent(const Entity *side)
{
    const GPtrArray *sides = board_all(side->board, ENTITY_SIDE);
    return sides->pdata[sides->pdata[0] == side];
}

void
west_load(Board *board, Field scenario)
{
    if (board_all(board, ENTITY_SIDE)->len > 2)
        field_fault(field_get(scenario, "sides"), "these rules are for two sides");
    EACH (Entity, unit, board_all(board, ENTITY_UNIT)) {
        west_refresh(unit);
        if (entity_get(unit, W_ARRIVES) > 0 || entity_get(unit, W_NEUTRAL))
            board_set_presence(unit, PRESENCE_WAITING);
    }
    Field given = field_get(scenario, "fortresses");
    const char *name = NULL;
    json_t *text = NULL;
    json_t *fortresses = field_is_object(given) ? given.json : NULL;
    json_object_foreach (fortresses, name, text) {
        Field field = field_get(given, name);
        gboolean found = g_str_equal(name, "comment");
        EACH (Entity, place, board_all(board, ENTITY_PLACE)) {
            if (g_str_equal(place->name, name)) {
                entity_set_text(place, W_FORTS, field_text(field, NULL));
                found = TRUE;
            }
        }
        if (!found)
            field_fault(field, "the map has no such place");
    }
    EACH (const Entity, place, board_all(board, ENTITY_PLACE)) {
        Forts forts;
        if (!west_forts_parse(entity_text(place, W_FORTS), &forts))
            field_fault(field_get(given, place->name),
                        "must list up to %d forts, each old, modernised or modern, with any sides "
                        "that it covers: \"old, modern N NE\"",
                        MAX_FORTS);
    }
}

void
west_open(Turn *turn)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    const Entity *side = west_side_to_play(turn->board, turn->number + 1);
    int rounds = side != NULL ? turn->number / 2 : turn->number;
    g_autofree char *date =
        setting_date(turn->board->setting, rounds * west_tables(turn->board)->days_a_turn);
    g_autofree char *label =
        g_strdup_printf("%d %s %.4s%s%s", (int)g_ascii_strtoll(date + 8, NULL, 10),
                        months[g_ascii_strtoll(date + 5, NULL, 10) - 1], date,
                        side != NULL ? ", " : "", side != NULL ? side->name : "");
    turn_open(turn, date, label, side);
}

/* At its hex, or the nearest that is free. Otherwise it waits. */
static void
arrive(Turn *turn, Entity *unit)
{
    const Board *board = turn->board;
    for (int range = 0; range <= ARRIVAL_RANGE; range++) {
        g_autoptr(GArray) area = hex_area(board->grid, unit->hex, range);
        for (guint i = 0; i < area->len; i++) {
            Hex hex = g_array_index(area, Hex, i);
            if (map_terrain(board->map, hex) == TERRAIN_SEA || west_is_neutral(board, hex) ||
                west_enemy_in(unit->owner, hex) || west_forts_against(unit->owner, hex).count > 0 ||
                !west_has_room(unit, hex))
                continue;
            board_move(unit, hex);
            board_set_presence(unit, PRESENCE_ACTIVE);
            west_tell_at(turn, TOLD_ARRIVED, unit);
            west_enter(turn, unit, hex);
            return;
        }
    }
}

static int
price_supply(Hex from, G_GNUC_UNUSED Direction way, Hex to, gconstpointer data)
{
    const Entity *side = data;
    gboolean cut = map_terrain(side->board->map, to) == TERRAIN_SEA ||
                   west_is_neutral(side->board, to) || west_enemy_in(side, from) ||
                   west_barred(side, from, to) ||
                   (!west_friend_in(side, to) && west_enemy_beside(side, to));
    return cut ? PATH_BLOCKED : 1;
}

static void
trace_supply(Turn *turn, const Entity *side)
{
    const GArray *home = entity_hexes(side, W_HOME);
    if (home->len == 0)
        return;
    g_autoptr(Reach) reach = reach_new(turn->board->grid, &g_array_index(home, Hex, 0), home->len,
                                       G_MAXINT, price_supply, side);
    g_autoptr(GPtrArray) units = board_units_under(side);
    EACH (Entity, unit, units) {
        gboolean cut = west_afield(unit) && reach_cost(reach, unit->hex) == PATH_BLOCKED;
        if (cut && !entity_get(unit, W_UNSUPPLIED))
            west_tell(turn, TOLD_UNSUPPLIED, unit, NULL);
        entity_set(unit, W_UNSUPPLIED, cut);
    }
}

void
west_upkeep(Turn *turn)
{
    turn->cause = NULL;
    int rounds = west_tables(turn->board)->alternate ? turn->number / 2 : turn->number;
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        west_refresh(unit);
        if (unit->presence == PRESENCE_WAITING && unit->hex != HEX_NONE &&
            !entity_get(unit, W_NEUTRAL) && entity_get(unit, W_ARRIVES) <= rounds)
            arrive(turn, unit);
    }
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE))
        trace_supply(turn, side);
}

/* A stack shows as one force: its infantry if it has any, or else its cavalry. */
static void
look(World *world, const Entity *side, Hex hex, int level)
{
    knowledge_watch(world, side, hex);
    knowledge_see_ground(world, side, hex, level);
    g_autoptr(GPtrArray) enemies = west_enemies(side, hex);
    const Entity *shown = NULL;
    EACH (const Entity, unit, enemies) {
        if (shown == NULL || west_arm(unit) < west_arm(shown))
            shown = unit;
    }
    gboolean outdated = shown == NULL;
    EACH (const Entity, old, board_at(world_knowledge(world, side->id)->memory, hex))
        outdated = outdated || (old->kind == ENTITY_CONTACT && old->sighting.level > level &&
                                old->sighting.seen < world->calendar.played);
    if (outdated)
        knowledge_see_empty(world, side, hex);
    Entity *contact =
        shown != NULL ? knowledge_see_force(world, side, shown->owner, hex, level, NULL) : NULL;
    if (contact == NULL)
        return;
    entity_copy_attribute(contact, W_NATION, shown);
    entity_copy_attribute(contact, W_ARM, shown);
    if (level > 1)
        entity_copy_attribute(contact, W_FACING, shown);
}

void
west_perceive(Turn *turn)
{
    const Grid *grid = turn->board->grid;
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        g_autofree int *levels = g_new0(int, (gsize)grid_size(grid));
        g_autoptr(GPtrArray) units = board_units_under(side);
        EACH (const Entity, unit, units) {
            g_autoptr(GArray) area =
                west_afield(unit) ? hex_area(grid, unit->hex, west_arm(unit) == WEST_HORSE ? 2 : 1)
                                  : NULL;
            for (guint i = 0; area != NULL && i < area->len; i++) {
                Hex hex = g_array_index(area, Hex, i);
                int *level = &levels[grid_index(grid, hex)];
                *level = MAX(*level, hex_distance(grid, unit->hex, hex) <= 1 ? 2 : 1);
            }
        }
        for (int i = 0; i < grid_size(grid); i++) {
            if (levels[i] > 0)
                look(turn->world, side, grid_hex(grid, i), levels[i]);
        }
    }
}

static int
points_of(const Entity *side)
{
    int points = entity_get(side, W_KILLS);
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE))
        points += place->owner == side ? entity_get(place, W_OBJECTIVE) : 0;
    return points;
}

void
west_victory(Turn *turn)
{
    const GPtrArray *sides = board_all(turn->board, ENTITY_SIDE);
    gboolean last = turn->number >= turn->board->setting->turns;
    if (!last && west_side_to_play(turn->board, turn->number) == sides->pdata[0])
        return;
    EACH (const Entity, side, sides) {
        Hex hex = entity_get(side, W_PRIZE);
        const Entity *prize = hex != HEX_NONE ? board_place_at(turn->board, hex) : NULL;
        if (prize != NULL && prize->owner == side) {
            g_autofree char *reason = g_strdup_printf("%s has fallen.", prize->name);
            turn_end_game(turn, side, reason);
            return;
        }
    }
    if (!last)
        return;
    const Entity *first = sides->pdata[0];
    const Entity *second = sides->pdata[1];
    int lead = points_of(first) - points_of(second);
    g_autofree char *reason = g_strdup_printf("Points: %s %d; %s %d.", first->name,
                                              points_of(first), second->name, points_of(second));
    turn_end_game(turn, lead == 0 ? NULL : sides->pdata[lead < 0], reason);
}
