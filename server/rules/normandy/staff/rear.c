/* Troops overseas, and commanders. */
#include "rules/normandy/air.h"
#include "rules/normandy/staff/steps.h"
#include "rules/normandy/staff/ways.h"

enum {
    RELIEF_HEXES = 10, /* paratroops drop no further than this from troops who can reach them */
    DROP_DAYS = 2,     /* and only on an objective that is judged so soon */
};

/* Where the weight of the side's troops lies nearest the enemy. */
static Hex
main_effort(const Survey *survey)
{
    Hex best = HEX_NONE;
    int most = -1;
    EACH (const Troop, troop, survey->troops) {
        if (troop->post == HEX_NONE)
            continue;
        const Cell *cell = survey_at(survey, troop->post);
        int weight = cell->posted_power * (cell->threat > 0 ? 4 : 1);
        if (weight > most) {
            most = weight;
            best = troop->post;
        }
    }
    return best;
}

static Hex
nearest_terminal(const Survey *survey, int kind, Hex near, gboolean in_theatre)
{
    Hex best = HEX_NONE;
    EACH (const Entity, place, board_all(survey->board, ENTITY_PLACE)) {
        const Cell *cell = survey_at(survey, place->hex);
        if (!side_holds(survey->side, place->hex, kind) || cell->theatre != in_theatre ||
            cell->threat > 0)
            continue;
        best = hex_nearer(survey->grid, near, best, place->hex);
    }
    return best;
}

static gboolean
is_reached_tonight(const Survey *survey, Hex hex)
{
    EACH (const Order, order, survey->orders) {
        if (order_hex(order, survey->grid, "to") == hex)
            return TRUE;
    }
    return FALSE;
}

/* An empty objective that the army will be just too late for. */
static Hex
drop_zone(const Survey *survey, const Entity *piece)
{
    if (!piece_can_drop(piece) ||
        entity_get(board_game(survey->board), ATTR_FORECAST) != WEATHER_CLEAR)
        return HEX_NONE;
    EACH (const Entity, place, board_all(survey->board, ENTITY_PLACE)) {
        int days = 0;
        if (place->owner != survey->side && survey_stake(survey, place, &days) > 0 &&
            days <= DROP_DAYS && entity_get(place, ATTR_KIND) != SETTLEMENT_FORTRESS &&
            survey_enemy_near(survey, place->hex, 1) == 0 &&
            survey_friends_near(survey, place->hex, RELIEF_HEXES) >= DIVISION_POWER &&
            !is_reached_tonight(survey, place->hex))
            return place->hex;
    }
    return HEX_NONE;
}

/* Books the piece on today's ships or aircraft, if they have room. */
static void
embark(Survey *survey, Entity *piece, NormandyVerb verb, int *used)
{
    Hex front = main_effort(survey);
    Hex to = nearest_terminal(survey, verb == VERB_FLY ? ATTR_AIRFIELD : ATTR_PORT,
                              front != HEX_NONE ? front : piece->hex, TRUE);
    int lift = entity_get(survey->side, verb == VERB_FLY ? ATTR_AIR_LIFT : ATTR_SEA_LIFT);
    if (to != HEX_NONE && *used + piece_brigades(piece) <= lift * BRIGADES_IN_DIVISION &&
        survey_order(survey, verb, piece, to) != NULL)
        *used += piece_brigades(piece);
}

static void
march_to_port(Survey *survey, const Entity *piece)
{
    Hex port = nearest_terminal(survey, ATTR_PORT, piece->hex, FALSE);
    g_autoptr(GPtrArray) alone = pieces_of_one(piece);
    Pace pace = pace_of(alone);
    g_autoptr(GArray) route = route_find(survey->ground, &pace, piece->hex, port, ROUTE_AROUND);
    if (route != NULL)
        survey_order(survey, VERB_MARCH, piece, port);
}

void
staff_bring_over(Survey *survey)
{
    int flown = 0;
    int shipped = 0;
    gboolean kept_back = FALSE;
    EACH (Entity, piece, survey->given) {
        if (!piece_is_on_map(piece) || survey_at(survey, piece->hex)->theatre)
            continue;
        Hex zone = drop_zone(survey, piece);
        if (zone != HEX_NONE && survey_order(survey, VERB_DROP, piece, zone) != NULL)
            continue;
        /* One division stays by its aircraft, for the next drop. */
        if (!kept_back && piece_can_fly(piece) && piece_is_division(piece))
            kept_back = TRUE;
        else if (piece_can_fly(piece))
            embark(survey, piece, VERB_FLY, &flown);
        else if (piece_can_ship(piece))
            embark(survey, piece, VERB_SHIP, &shipped);
        else
            march_to_port(survey, piece);
    }
}

/* The strongest exhausted troop that is resting in safety, and is nearest. */
static const Troop *
find_exhausted(const Survey *survey, Hex from)
{
    const Troop *best = NULL;
    int most = G_MININT;
    EACH (const Troop, troop, survey->troops) {
        if (entity_get(troop->piece, ATTR_EXHAUSTED) < 2 || piece_is_deaf(troop->piece) ||
            troop->post == HEX_NONE)
            continue;
        int merit =
            troop->power - hex_distance(survey->grid, from, troop->post) * DIVISION_POWER / 4;
        if (merit > most) {
            most = merit;
            best = troop;
        }
    }
    return best;
}

static void
command(Survey *survey, Entity *chief)
{
    if (entity_get(chief, ATTR_INSPIRING) && !entity_get(chief, ATTR_IN_COMMAND))
        survey_order(survey, VERB_COMMAND, chief, HEX_NONE);
    const Troop *tired = find_exhausted(survey, chief->hex);
    if (tired != NULL && tired->post == chief->hex && tired->piece->hex == chief->hex) {
        survey_order(survey, VERB_RALLY, chief, HEX_NONE);
        return;
    }
    Hex goal = tired != NULL ? tired->post : main_effort(survey);
    g_autoptr(GPtrArray) alone = pieces_of_one(chief);
    Pace pace = pace_of(alone);
    g_autoptr(GArray) route = route_find(survey->ground, &pace, chief->hex, goal, ROUTE_AROUND);
    gboolean goes = route != NULL && route->len > 1;
    survey_order(survey, goes ? VERB_MARCH : VERB_HOLD, chief, goes ? goal : HEX_NONE);
}

void
staff_command(Survey *survey)
{
    EACH (Entity, piece, survey->given) {
        if (piece_is_on_map(piece) && !piece_is_force(piece) &&
            survey_at(survey, piece->hex)->theatre)
            command(survey, piece);
    }
}
