/* Places given by the ground: rivers, lines, roads, woods and heights, and regions. */
#include "engine/model/pieces.h"
#include "orders/names/place_reader.h"

/* In hexes. */
enum {
    FEATURE_RANGE = 3,   /* of "the woods" from the place that they are said to be at */
    LANDMARK_RANGE = 24, /* of "the woods" from the force */
    BANK_DEPTH = 3,      /* how far to look from a river, to tell its north bank from its south */
    MAX_FRONTAGE = 6,    /* each way along a river */
    HEXES_PER_EFFORT = 256,
};

static void
spend_on_map(const PlaceReader *reader)
{
    places_spend(reader->standpoint->places,
                 (guint)grid_size(reader->board->grid) / HEXES_PER_EFFORT);
}

/* "at Laval" or "near Laval", after something that is there. */
static gboolean
take_site(PlaceReader *reader, Where *where)
{
    return place_after(reader, "where.at", where) || place_after(reader, "relation.near", where);
}

/* One name or hex of a list, which a hyphen may join to the next. */
static gboolean
take_point(PlaceReader *reader, Where *where)
{
    Places *places = reader->standpoint->places;
    guint length = reader->at < reader->end ? places_match(places, reader->at, reader->end) : 0;
    if (length == 0)
        return FALSE;
    PlaceMatch match = places_read(places, reader->at, reader->at + length, reader->end,
                                   reader->notes, place_is_wanted(reader) ? &reader->error : NULL);
    reader->at = match.end;
    reader->failed = reader->failed || match.hex == HEX_NONE;
    if (where->count == WHERE_MAX_HEXES)
        place_refuse(reader, "has more than %d points. Leave some out.", WHERE_MAX_HEXES);
    where_add(where, match.hex);
    return TRUE;
}

/* "A - B - C", "from A through B to C" or "between A and B". Returns how many were named. */
static guint
take_points(PlaceReader *reader, Where *where)
{
    const Token *start = reader->at;
    gboolean between = place_take(reader, "where.between");
    if (!between && !place_take(reader, "where.from"))
        place_take(reader, "where.of");
    guint count = 0;
    while (count <= WHERE_MAX_HEXES && take_point(reader, where)) {
        count++;
        start = reader->at;
        gboolean dashed = (start->marks & (MARK_DASH | MARK_HYPHEN)) || start[-1].end[0] == '/';
        if (!dashed && !place_take(reader, between ? "where.and" : "where.link"))
            break;
    }
    reader->at = start;
    return count;
}

/* A new list of the hexes through all the points, straight or by road. */
static GArray *
trace(const PlaceReader *reader, const Where *where, gboolean by_road)
{
    GArray *hexes = hexes_new();
    g_array_append_val(hexes, where->hexes[0]);
    for (guint i = 1; i < where->count; i++) {
        Hex from = where->hexes[i - 1], to = where->hexes[i];
        g_autoptr(GArray) leg = by_road ? ground_road(reader->board->map, from, to)
                                        : hex_line(reader->board->grid, from, to);
        g_array_append_vals(hexes, &g_array_index(leg, Hex, 1), leg->len - 1);
        spend_on_map(reader);
    }
    return hexes;
}

/* The points of a line, with no word for it: "from Dinant to Namur". */
static gboolean
read_stretch(PlaceReader *reader, Where *where)
{
    if (take_points(reader, where) < 2)
        return FALSE;
    if (place_is_wanted(reader)) {
        g_autoptr(GArray) line = trace(reader, where, FALSE);
        where->kind = where->count > 1 ? WHERE_LINE : WHERE_HEX;
        where->hex = hexes_at(line, line->len / 2);
    }
    return TRUE;
}

gboolean
place_read_line(PlaceReader *reader, Where *where)
{
    place_take(reader, "where.along");
    place_take(reader, "where.article");
    gboolean named = place_take(reader, "where.line");
    return read_stretch(reader, where) && (named || place_take(reader, "where.line"));
}

/* Takes "the Orne", "the river Orne" or "the river", for which *name is NULL. A river that shares a
 * town's name needs one of those other words. */
static gboolean
take_river(PlaceReader *reader, const char **name)
{
    PlaceReader ahead = *reader;
    gboolean article = place_take(&ahead, "where.article");
    gboolean called = place_take(&ahead, "where.river");
    const Token *word = ahead.at;
    int index = place_take_number(&ahead, "map_river");
    guint town = places_match(reader->standpoint->places, word, reader->end);
    if (index >= 0 && town > ahead.at - word)
        return FALSE;
    called = (index >= 0 && place_take(&ahead, "where.valley")) || called;
    if (index < 0 ? !called : (town > 0 && !article && !called))
        return FALSE;
    *name = index >= 0 ? reader->board->map->rivers->pdata[index] : NULL;
    reader->at = ahead.at;
    return TRUE;
}

/* Takes the words for a side of a river, and gives "near", "far", "behind" or a compass point. */
static const char *
take_bank(PlaceReader *reader, gboolean *is_bank)
{
    const Token *start = reader->at;
    place_take(reader, "where.roughly");
    if (place_take(reader, "where.across"))
        return "far";
    if (place_take(reader, "relation.behind"))
        return "behind";
    if (place_take(reader, "relation.outside") || place_take(reader, "relation.near"))
        return "near";
    const Token *word = reader->at;
    const char *point = place_take_key(reader, "compass");
    if (point != NULL && place_take(reader, "where.of"))
        return point;
    reader->at = word;
    if (!place_take(reader, "where.river_line"))
        reader->at = start;
    word = reader->at;
    place_take(reader, "where.article");
    const char *bank = place_take_key(reader, "bank");
    *is_bank = bank != NULL && token_is(reader->at - 1, "bank|banks");
    if (bank == NULL && !place_take(reader, "where.river_line"))
        reader->at = word;
    if (bank != NULL)
        place_take(reader, "where.of");
    return bank;
}

static Hex
choose_bank(PlaceReader *reader, Riverside side, const char *bank, Hex origin)
{
    const Map *map = reader->board->map;
    int own = ground_bank_of(map, side, origin);
    if (g_str_equal(bank, "near") || g_str_equal(bank, "far"))
        return side.banks[own ^ g_str_equal(bank, "far")];
    if (!g_str_equal(bank, "behind"))
        return side.banks[ground_bank_of(
            map, side, ground_walk(map, side.banks[0], bearing_of_compass(bank), BANK_DEPTH))];
    Hex threat = place_threat(reader, origin);
    return side.banks[threat != HEX_NONE ? !ground_bank_of(map, side, threat)
                                         : own ^ (reader->standpoint->retires != FALSE)];
}

/* Makes a hex on a bank into as much of that bank as the force can hold. */
static void
spread_along(const PlaceReader *reader, Where *where, const char *river)
{
    guint units = 0;
    EACH (const Entity, force, reader->standpoint->force) {
        g_autoptr(GPtrArray) under = board_units_under(force);
        units += under->len;
    }
    if (units < 2)
        return;
    ground_bank_ends(reader->board->map, river, where->hex, (int)MIN(units / 2, MAX_FRONTAGE),
                     where->hexes);
    if (where->hexes[0] != where->hexes[1]) {
        where->kind = WHERE_LINE;
        where->count = 2;
    }
}

gboolean
place_read_river(PlaceReader *reader, Where *where)
{
    const Standpoint *standpoint = reader->standpoint;
    gboolean along = place_is_next(reader, "where.along");
    gboolean is_bank = FALSE;
    const char *bank = take_bank(reader, &is_bank);
    const char *river = NULL;
    if (!take_river(reader, &river) && !(is_bank && !token_is(reader->at - 1, "of")))
        return FALSE;
    if (bank == NULL)
        bank = standpoint->crosses ? "far" : "near";
    Where site = {0}, goal = {0};
    if (standpoint->stands && place_try(reader, read_stretch, where))
        return TRUE;
    gboolean bridged = place_take(reader, "feature.crossing");
    gboolean sited = place_try(reader, place_read_between, &site) || take_site(reader, &site);
    gboolean bound = along && !standpoint->stands && place_after(reader, "where.to", &goal);
    Hex origin = sited && standpoint->force == NULL ? site.hex : place_origin(reader);
    if (!place_is_wanted(reader))
        return TRUE;
    g_autoptr(GArray) way = hex_line(reader->board->grid, origin, bound ? goal.hex : origin);
    spend_on_map(reader);
    Riverside side =
        ground_river(reader->board->map, river, sited ? site.hex : hexes_at(way, way->len / 2),
                     bridged || g_str_equal(bank, "far") || standpoint->retires);
    if (side.river == NULL)
        return place_refuse(reader, "is not on this map. Name a place or a hex.");
    place_found(reader, where, choose_bank(reader, side, bank, origin));
    if (along && !bound && !standpoint->stands && !sited) {
        reader->worked = FALSE;
        *where = (Where){.kind = WHERE_ROUTE,
                         .hex = where->hex,
                         .hexes = {where->hex},
                         .count = 1,
                         .loose = TRUE};
    } else if (bound || (sited && site.hex != where->hex && g_str_equal(bank, "far"))) {
        where_add(where, bound ? where->hex : site.hex);
        where->hex = bound ? goal.hex : where->hex;
        where_add(where, where->hex);
        where->kind = WHERE_ROUTE;
        where->loose = TRUE;
    } else if (standpoint->stands && !sited && !bridged) {
        spread_along(reader, where, side.river);
    }
    return TRUE;
}

/* The nearest hex of a road, leaving out the towns at its ends if there is any more of it. */
static gboolean
stand_on_road(PlaceReader *reader, Where *where, Hex origin)
{
    if (where->count == 1)
        *where = (Where){.hexes = {origin, where->hexes[0]}, .count = 2};
    g_autoptr(GArray) road = trace(reader, where, TRUE);
    Hex best = HEX_NONE;
    for (guint i = 1; i + 1 < road->len; i++) {
        if (map_has_road(reader->board->map, hexes_at(road, i)))
            best = hex_nearer(reader->board->grid, origin, best, hexes_at(road, i));
    }
    return place_found(reader, where, best != HEX_NONE ? best : hexes_at(road, road->len / 2));
}

/* The points of a road that the scenario names: its ends, and as many between as there is room for.
 */
static gboolean
take_road_name(PlaceReader *reader, Where *where)
{
    int index = place_take_number(reader, "map_road");
    if (index < 0)
        return FALSE;
    const MapRoad *road = reader->board->map->roads->pdata[index];
    for (guint i = 0, legs = WHERE_MAX_HEXES - 2; i <= legs; i++)
        where_add(where, hexes_at(road->hexes, (road->hexes->len - 1) * i / legs));
    place_take(reader, "where.road");
    return TRUE;
}

/* "the A-B road", "the road from A to B", "the B road" or "the road to B". */
static gboolean
take_road(PlaceReader *reader, Where *where)
{
    if (take_road_name(reader, where))
        return TRUE;
    if (!place_take(reader, "where.road"))
        return take_points(reader, where) > 0 && place_take(reader, "where.road");
    if (!place_take(reader, "where.link"))
        place_take(reader, "where.towards");
    return take_points(reader, where) > 0;
}

gboolean
place_read_road(PlaceReader *reader, Where *where)
{
    const Grid *grid = reader->board->grid;
    gboolean stands = reader->standpoint->stands || reader->standpoint->reaches ||
                      token_is(reader->at, "astride");
    place_take(reader, "where.along");
    place_take(reader, "where.article");
    Where goal = {0};
    if (!take_road(reader, where))
        return FALSE;
    if (take_site(reader, &goal) || (stands && place_is_next(reader, "compass") &&
                                     place_try(reader, place_read_bearing, &goal))) {
        *where = goal;
        return TRUE;
    }
    gboolean bound = !stands && (place_after(reader, "where.to", &goal) ||
                                 place_after(reader, "where.towards", &goal));
    Hex origin = place_origin(reader);
    if (!place_is_wanted(reader))
        return TRUE;
    if (stands)
        return stand_on_road(reader, where, origin);

    /* A road is named from either end, and is followed away from the nearer. */
    Where road = *where;
    gboolean backward = hex_distance(grid, origin, road.hexes[road.count - 1]) <
                        hex_distance(grid, origin, road.hexes[0]);
    *where = (Where){.kind = WHERE_ROUTE, .loose = TRUE};
    for (guint i = 0; i < MIN(road.count, WHERE_MAX_HEXES - (guint)bound); i++)
        where_add(where, road.hexes[backward ? road.count - 1 - i : i]);
    if (bound)
        where_add(where, goal.hex);
    where->hex = where->hexes[where->count - 1];
    return TRUE;
}

/* -1 for a feature that is no terrain. */
static int
terrain_of(const char *feature)
{
    for (int terrain = 0; terrain < TERRAINS; terrain++) {
        if (g_str_equal(feature, terrain_names[terrain]))
            return terrain;
    }
    return -1;
}

static gboolean
found_if_any(PlaceReader *reader, Where *where, Hex hex)
{
    return hex != HEX_NONE
               ? place_found(reader, where, hex)
               : place_refuse(reader, "is not on the map near there. Name a place or a hex.");
}

/* "the bridge" or "the ridge", with no place: the nearest to the place last named, or to the force.
 */
static gboolean
find_feature(PlaceReader *reader, Where *where, int terrain, const char *river)
{
    const Map *map = reader->board->map;
    Hex last = reader->standpoint->last;
    Hex from = last != HEX_NONE ? last : place_origin(reader);
    if (!place_is_wanted(reader))
        return TRUE;
    spend_on_map(reader);
    Hex hex = terrain >= 0 ? ground_find(map, from, (Terrain)terrain, LANDMARK_RANGE) : HEX_NONE;
    Riverside side = terrain < 0 ? ground_river(map, river, from, TRUE) : (Riverside){0};
    if (side.river != NULL)
        hex = choose_bank(reader, side, reader->standpoint->attacks ? "far" : "near", from);
    return found_if_any(reader, where, hex);
}

/* The nearest town, or fortress, that is not the enemy's; or for an attack, that is. */
static gboolean
find_town(PlaceReader *reader, Where *where, gboolean fortified)
{
    const Standpoint *standpoint = reader->standpoint;
    Hex from = place_origin(reader), best = HEX_NONE;
    EACH (const Entity, place, from != HEX_NONE ? board_all(reader->board, ENTITY_PLACE) : NULL) {
        gboolean hostile =
            place->owner != NULL && !sides_are_friends(place->owner, standpoint->view->side);
        if (hostile == (standpoint->attacks != FALSE) &&
            (!fortified || g_strcmp0(entity_symbol(place, GLYPH_SETTLEMENT), "fortress") == 0))
            best = hex_nearer(reader->board->grid, from, best, place->hex);
    }
    return found_if_any(reader, where, best);
}

/* The nearest hex of the side's own fortified lines; or for an attack, of the enemy's. */
static gboolean
find_ramparts(PlaceReader *reader, Where *where)
{
    const Standpoint *standpoint = reader->standpoint;
    const Grid *grid = reader->board->grid;
    int lines = ruleset_glyph(reader->board->rules, ENTITY_SIDE, GLYPH_RAMPARTS);
    if (lines < 0)
        return FALSE;
    gboolean named = !token_is(reader->at - 1, "lines");
    Hex from = place_origin(reader), best = HEX_NONE;
    EACH (const Entity, side, from != HEX_NONE ? board_all(reader->board, ENTITY_SIDE) : NULL) {
        Hex hex = hexes_nearest(grid, entity_hexes(side, lines), from);
        if (hex != HEX_NONE && (named || (side == standpoint->view->side) == !standpoint->attacks))
            best = hex_nearer(grid, from, best, hex);
    }
    return found_if_any(reader, where, best);
}

gboolean
place_read_feature(PlaceReader *reader, Where *where)
{
    place_take(reader, "where.on");
    gboolean definite = token_is(reader->at, "the|that");
    place_take(reader, "where.article");
    gboolean nearest = place_take(reader, "where.nearest");
    const char *feature =
        place_take(reader, "where.road") ? "spot" : place_take_key(reader, "feature");
    if (feature == NULL)
        return FALSE;
    int terrain = terrain_of(feature);
    gboolean crossing = g_str_equal(feature, "crossing");
    const char *river = NULL;
    PlaceReader ahead = *reader;
    gboolean spans = crossing &&
                     (place_take(&ahead, "where.across") || place_take(&ahead, "where.at")) &&
                     take_river(&ahead, &river);
    reader->at = spans ? ahead.at : reader->at;
    if (take_site(reader, where) || place_try(reader, place_read_bearing, where) ||
        place_try(reader, place_read_between, where)) {
        Hex hex = terrain >= 0 && place_is_wanted(reader)
                      ? ground_find(reader->board->map, where->hex, (Terrain)terrain, FEATURE_RANGE)
                      : HEX_NONE;
        return hex == HEX_NONE || hex == where->hex || place_found(reader, where, hex);
    }
    gboolean fortress = g_str_equal(feature, "fortress");
    gboolean town = fortress || g_str_equal(feature, "town");
    if (town && nearest)
        return find_town(reader, where, fortress);
    if (definite && g_str_equal(feature, "ramparts"))
        return find_ramparts(reader, where);
    if (town && definite && reader->standpoint->last != HEX_NONE) {
        *where = (Where){.kind = WHERE_HEX, .hex = reader->standpoint->last};
        return TRUE;
    }
    return (spans || ((definite || nearest) && (crossing || terrain >= 0))) &&
           find_feature(reader, where, terrain, river);
}

gboolean
place_read_region(PlaceReader *reader, Where *where)
{
    const Map *map = reader->board->map;
    place_take(reader, "where.article");
    const Token *name = reader->at;
    int index = place_take_number(reader, "map_region");
    if (index < 0 || places_match(reader->standpoint->places, name, reader->end) > 0)
        return FALSE;
    place_found(reader, where, ground_under(map, ((MapLabel *)map->labels->pdata[index])->at));
    return where->hex != HEX_NONE;
}
