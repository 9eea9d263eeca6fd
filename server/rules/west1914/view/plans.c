/* What the engine needs in order to run plans; see PlanRules. */
#include "rules/west1914/view/view_rules.h"

#include "engine/model/plan_rules.h"
#include "rules/kit/staff_kit.h"
#include "rules/west1914/combat.h"
#include "rules/west1914/march.h"

static int
full_strength(const Entity *unit)
{
    return west_counter(unit)->factors[0].attack;
}

static int
odds(const View *view, const GPtrArray *units, Hex hex)
{
    g_autoptr(Board) picture = west_beliefs(view);
    g_autoptr(GPtrArray) attackers = staff_bring_up(picture, units, west_can_assault, hex);
    if (attackers->len == 0)
        return 0;
    Assault assault = west_assess(attackers, hex);
    return assault.odds_df > 0 ? 100 * assault.attack / assault.odds_df : ODDS_UNOPPOSED;
}

static int
pace(const Entity *unit)
{
    return west_factors(unit).move;
}

static int
room(const Entity *unit, Hex hex)
{
    const Board *board = unit->board;
    return map_terrain(board->map, hex) == TERRAIN_SEA || west_is_neutral(board, hex)
               ? 0
               : tables_of(board)->stacking;
}

static gboolean
is_fortified(const View *view, Hex hex)
{
    return west_forts_against(view->side, hex).count > 0;
}

static gboolean
is_unsupplied(const Entity *unit)
{
    return entity_get(unit, ATTR_UNSUPPLIED);
}

static gboolean
rehearse(View *view, const Order *order, const GPtrArray *units, json_t **notes)
{
    if (verb_of(order) != VERB_MOVE && verb_of(order) != VERB_ATTACK)
        return TRUE;
    g_autoptr(Board) picture = west_beliefs(view);
    json_auto_t *stages = json_object();
    gboolean done = FALSE, strikes = FALSE;
    EACH (Entity, unit, units) {
        Entity *known = board_find(picture, unit->id);
        if (!duty_is_noted(order, unit))
            continue;
        g_auto(WestMarch) march = west_march_by(known, known, order);
        if (march.path == NULL)
            continue;
        west_march_apply(known, &march);
        west_march_apply(unit, &march);
        Outcome outcome = west_march_outcome(&march, known, order);
        if (outcome.notes != NULL)
            json_object_set_new(stages, unit->id, outcome.notes);
        strikes = strikes || (march.strikes && west_can_assault(known));
        done = done || outcome.state == ORDER_DONE;
    }
    if (strikes || json_object_size(stages) == 0)
        return done;
    *notes = g_steal_pointer(&stages);
    return FALSE;
}

const PlanRules west_plan_rules = {
    .march = &west_verbs[VERB_MOVE],
    .attack = &west_verbs[VERB_ATTACK],
    .hold = &west_verbs[VERB_HOLD],
    .lasting = (const char *const[]){"defend", "face", NULL},
    .after_move = (const char *const[]){"fire", "refill", NULL},
    .joins_marches = TRUE,
    .duty = &west_duty_rules,
    .strength = west_strength,
    .full_strength = full_strength,
    .odds = odds,
    .sight = west_sight,
    .pace = pace,
    .is_unsupplied = is_unsupplied,
    .room = room,
    .is_fortified = is_fortified,
    .rehearse = rehearse,
};
