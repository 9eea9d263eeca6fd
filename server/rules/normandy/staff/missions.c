/* The day's air missions. */
#include "rules/normandy/air.h"
#include "rules/normandy/staff/steps.h"
#include "rules/normandy/staff/ways.h"

enum {
    LOW_RATIONS = 2,
    MOST_MISSIONS = 8,
};

typedef struct {
    Survey *survey;
    GPtrArray *busy; /* of Entity: airfields */
    GArray *flown;   /* of Hex */
    guint allowed;
} Sorties;

static void
fly(Sorties *sorties, NormandyVerb verb, const Entity *piece, Hex to)
{
    Survey *survey = sorties->survey;
    if (hexes_have(sorties->flown, to))
        return;
    Entity *airfield = airfield_for(survey->side, HEX_NONE, to, sorties->busy);
    if (airfield == NULL || sorties->flown->len >= sorties->allowed ||
        survey_order(survey, verb, piece, piece != NULL ? HEX_NONE : to) == NULL)
        return;
    g_ptr_array_add(sorties->busy, airfield);
    g_array_append_val(sorties->flown, to);
}

static void
bomb(Sorties *sorties, const GArray *hexes)
{
    for (guint i = 0; i < hexes->len; i++) {
        const Entity *place = board_place_at(sorties->survey->board, hexes_at(hexes, i));
        if (place != NULL && entity_get(place, ATTR_KIND) != SETTLEMENT_TOWN)
            fly(sorties, VERB_BOMB, NULL, place->hex);
    }
}

/* The objectives ahead, and then whatever has been glimpsed but not made out. */
static void
sweep(Sorties *sorties)
{
    const Survey *survey = sorties->survey;
    EACH (const Aim, aim, survey->aims) {
        if (aim->hex != HEX_NONE && survey_at(survey, aim->hex)->posted == 0)
            fly(sorties, VERB_SWEEP, NULL, aim->hex);
    }
    EACH (const Entity, contact, board_all(survey->board, ENTITY_CONTACT)) {
        if (contact->sighting.level < SIGHT_OUTLINE && piece_is_on_map(contact) &&
            survey_at(survey, contact->hex)->enemy > 0)
            fly(sorties, VERB_SWEEP, NULL, contact->hex);
    }
}

void
staff_fly_missions(Survey *survey)
{
    guint given = 0;
    EACH (const Troop, troop, survey->troops)
        given += pieces_have(survey->given, troop->piece);
    g_autoptr(GPtrArray) busy = g_ptr_array_new();
    g_autoptr(GArray) flown = hexes_new();
    /* The aircraft are the whole side's, so a part of it takes only its share. */
    Sorties sorties = {survey, busy, flown, MOST_MISSIONS * given / MAX(survey->troops->len, 1)};
    EACH (const Order, order, survey->orders) {
        if (verb_of(order) == VERB_DROP) {
            Hex from = board_find(survey->board, order->subject)->hex;
            g_ptr_array_add(busy, board_place_at(survey->board, from));
        }
    }
    EACH (const Troop, troop, survey->troops) {
        const Entity *piece = troop->piece;
        int rations = entity_get(piece, ATTR_RATIONS);
        if (troop->given && piece_is_airborne(piece) && rations <= LOW_RATIONS &&
            (entity_get(piece, ATTR_UNSUPPLIED) > 0 ||
             (rations > 0 && entity_hexes(piece, ATTR_SUPPLY_LINE)->len == 0))) {
            sorties.allowed++;
            fly(&sorties, VERB_RESUPPLY, piece, piece->hex);
        }
    }
    Weather forecast = (Weather)entity_get(board_game(survey->board), ATTR_FORECAST);
    if (forecast == WEATHER_CLEAR) {
        bomb(&sorties, survey->targets);
        bomb(&sorties, survey->enemies);
    }
    sweep(&sorties);
}
