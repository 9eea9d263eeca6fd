/* The start of a game, the end of each turn, and what troops see; see rules/free/world/steps.h. */
#include "engine/knowledge.h"
#include "engine/path.h"
#include "engine/scenario.h"
#include "engine/turn.h"
#include "engine/value.h"
#include "rules/free/march.h"
#include "rules/free/vocabulary.h"
#include "rules/free/world/steps.h"

static gboolean
is_afield(const Entity *unit)
{
    return unit->presence == PRESENCE_ACTIVE && unit->hex != HEX_NONE;
}

/* Gives a unit what follows from its type, which the umpire may have set or added it with. */
static void
muster(Entity *unit)
{
    entity_set(unit, HAS_SYMBOL, house_type(unit)->symbol);
    if (!entity_get(unit, HAS_MUSTERED) && entity_get(unit, HAS_STRENGTH) == 0)
        entity_set(unit, HAS_STRENGTH, house_type(unit)->strength);
    entity_set(unit, HAS_MUSTERED, TRUE);
}

/* For a scenario whose map is a file of its own, which others may share. */
static void
read_objectives(Board *board, Field objectives)
{
    const char *name = NULL;
    json_t *points = NULL;
    json_object_foreach (field_is_object(objectives) ? objectives.json : NULL, name, points) {
        Field given = field_get(objectives, name);
        json_auto_t *key = json_string(name);
        Entity *place =
            g_str_equal(name, "comment")
                ? NULL
                : scenario_entity(board, ON(PLACE), NULL, (Field){key, given.path, given.faults});
        if (place != NULL)
            value_read(place, HAS_OBJECTIVE, given);
    }
}

void
house_load(Board *board, Field scenario)
{
    read_objectives(board, field_get(scenario, "objectives"));
    EACH (Entity, unit, board_all(board, ENTITY_UNIT)) {
        muster(unit);
        if (entity_get(unit, HAS_ARRIVES) > 0 && unit->hex != HEX_NONE)
            board_set_presence(unit, PRESENCE_WAITING);
    }
    EACH (const Entity, side, board_all(board, ENTITY_SIDE)) {
        if (house_of(board)->supply_range > 0 && entity_hexes(side, HAS_DEPOTS)->len == 0)
            field_fault(field_get(scenario, "sides"),
                        "\"%s\" needs \"depots\", since the game has supply", side->id);
    }
}

static void
arrive(Turn *turn)
{
    guint since = turn->world->events->len;
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (unit->presence != PRESENCE_WAITING || entity_get(unit, HAS_ARRIVES) > turn->number ||
            !picture_has_room((Picture){turn->board, 0}, unit->hex, unit))
            continue;
        board_set_presence(unit, PRESENCE_ACTIVE);
        entity_set(unit, HAS_ARRIVES, 0);
        house_tell(turn, since, NEWS_ARRIVED, unit,
                   json_pack("{s:o}", "hex", hex_to_json(turn->board->grid, unit->hex)));
        house_take(turn, unit, unit->hex);
    }
}

static gboolean
carries_supply(const Entity *side, Hex hex)
{
    return map_terrain(side->board->map, hex) != TERRAIN_SEA &&
           picture_enemy((Picture){side->board, 0}, hex, side) == NULL;
}

static int
price_supply(G_GNUC_UNUSED Hex from, G_GNUC_UNUSED Direction direction, Hex to, gconstpointer side)
{
    return carries_supply(side, to) ? 1 : PATH_BLOCKED;
}

static void
supply(Turn *turn, const Entity *side)
{
    const House *house = house_of(turn->board);
    const GArray *depots = entity_hexes(side, HAS_DEPOTS);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Hex));
    for (guint i = 0; i < depots->len; i++) {
        Hex hex = g_array_index(depots, Hex, i);
        const Entity *place = board_place_at(turn->board, hex);
        if (carries_supply(side, hex) &&
            (place == NULL || place->owner == NULL || sides_are_friends(place->owner, side)))
            g_array_append_val(open, hex);
    }
    g_autoptr(Reach) reach = reach_new(turn->board->grid, (const Hex *)(gpointer)open->data,
                                       open->len, house->supply_range, price_supply, side);
    g_autoptr(GPtrArray) units = board_units_under(side);
    guint since = turn->world->events->len;
    EACH (Entity, unit, units) {
        gboolean cut_off = is_afield(unit) && house_type(unit)->attack > 0 &&
                           reach_cost(reach, unit->hex) == PATH_BLOCKED;
        entity_set(unit, HAS_UNSUPPLIED, cut_off);
        if (!cut_off)
            continue;
        house_wear(unit, house->attrition);
        house_tell(turn, since, NEWS_UNSUPPLIED, unit,
                   json_pack("{s:i}", "loss", house->attrition));
    }
}

static void
settle(Turn *turn, Entity *unit)
{
    const House *house = house_of(turn->board);
    gboolean rested = !entity_get(unit, HAS_BUSY) && !entity_get(unit, HAS_UNSUPPLIED);
    for (int i = HAS_OWN; i < house->attribute_count && rested; i++) {
        if (house->influences[i].rest != 0)
            entity_set(unit, i, entity_get(unit, i) + house->influences[i].rest);
    }
    entity_set(unit, HAS_BUSY, FALSE);
    if (entity_get(unit, HAS_STRENGTH) > 0)
        return;
    house_tell(turn, G_MAXUINT, NEWS_DESTROYED, unit,
               json_pack("{s:o}", "hex", hex_to_json(turn->board->grid, unit->hex)));
    board_set_presence(unit, PRESENCE_GONE);
}

void
house_upkeep(Turn *turn)
{
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT))
        muster(unit);
    arrive(turn);
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        if (house_of(turn->board)->supply_range > 0)
            supply(turn, side);
    }
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (is_afield(unit))
            settle(turn, unit);
    }
    house_move_couriers(turn);
}

static void
look(Turn *turn, const Entity *scout, Hex hex, int level)
{
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    EACH (Entity, other, board_at(turn->board, hex)) {
        if (other->kind != ENTITY_UNIT || other->owner == scout->owner)
            continue;
        g_ptr_array_add(seen, other);
        level = sides_are_friends(other->owner, scout->owner) ? PERCEPTION_FULL : level;
    }
    knowledge_watch(turn->world, scout->owner, hex);
    knowledge_see_ground(turn->world, scout->owner, hex, level);
    if (seen->len > 0)
        knowledge_see_units(turn->world, scout->owner, seen, level, scout->name);
    else
        knowledge_see_empty(turn->world, scout->owner, hex);
}

/* Each hex is seen once, by the nearest of the side's units that has it in sight. */
static void
scout_for(Turn *turn, const Entity *side)
{
    const Grid *grid = turn->board->grid;
    g_autofree const Entity **scouts = g_new0(const Entity *, (gsize)grid_size(grid));
    g_autoptr(GPtrArray) units = board_units_under(side);
    EACH (const Entity, unit, units) {
        g_autoptr(GArray) area =
            is_afield(unit) ? hex_area(grid, unit->hex, house_type(unit)->sight) : NULL;
        for (guint i = 0; area != NULL && i < area->len; i++) {
            Hex hex = g_array_index(area, Hex, i);
            const Entity **scout = &scouts[grid_index(grid, hex)];
            if (*scout == NULL ||
                hex_distance(grid, unit->hex, hex) < hex_distance(grid, (*scout)->hex, hex))
                *scout = unit;
        }
    }
    for (int i = 0; i < grid_size(grid); i++) {
        Hex hex = grid_hex(grid, i);
        if (scouts[i] == NULL)
            continue;
        if (hex_distance(grid, scouts[i]->hex, hex) <= 1)
            look(turn, scouts[i], hex, PERCEPTION_FULL);
        else if (map_terrain(turn->board->map, hex) != TERRAIN_FOREST)
            look(turn, scouts[i], hex, PERCEPTION_FULL - 1);
    }
}

void
house_perceive(Turn *turn)
{
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE))
        scout_for(turn, side);
}
