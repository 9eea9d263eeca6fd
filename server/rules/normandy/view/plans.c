/* What the engine needs in order to run plans and tasks in this game. */
#include "rules/normandy/view/view_rules.h"

#include "engine/model/task_verbs.h"
#include "rules/normandy/combat.h"
#include "rules/normandy/duty.h"
#include "rules/normandy/events.h"

/* Of several reports of one hex, only the most telling count. */
static int
strength(const Entity *piece)
{
    if (piece->kind == ENTITY_UNIT)
        return piece_weight(piece);
    g_autoptr(GPtrArray) believed = enemy_forces(side_enemy(piece->owner), piece->hex);
    return pieces_have(believed, piece) ? force_weight(piece) : 0;
}

static int
full_strength(const Entity *unit)
{
    return piece_brigades(unit) * FULL_DIVISION / BRIGADES_IN_DIVISION;
}

static int
odds(G_GNUC_UNUSED const View *view, const GPtrArray *units, Hex hex)
{
    return odds_estimate(units, hex);
}

/* As far as its worst roll, with that modifier, shows the enemy. */
static int
sure_sight(const Entity *unit, int modifier)
{
    g_autoptr(GPtrArray) alone = pieces_of_one(unit);
    int sure =
        1 + recon_rating(unit->board, alone) + modifier - tables_of(unit->board)->recon.presence;
    return piece_is_force(unit) ? MAX(MIN(sure, entity_get(unit->owner, ATTR_SCOUTING)), 1) : 1;
}

static int
sight(const Entity *unit)
{
    return sure_sight(unit, 0);
}

static int
sight_into(const Entity *unit, Hex hex)
{
    const Board *board = unit->board;
    return sure_sight(unit, hex_gives_cover(board, hex) ? tables_of(board)->recon.cover : 0);
}

static int
pace(const Entity *unit)
{
    Arm arm = piece_arm(unit) == ARM_MIXED ? ARM_INFANTRY : piece_arm(unit);
    int rate = tables_of(unit->board)->rates[arm][ROAD_GOOD];
    return piece_lacks_fuel(unit) ? MAX(rate / 2, 1) : rate;
}

static gboolean
is_unsupplied(const Entity *unit)
{
    return entity_get(unit, ATTR_UNSUPPLIED) > 0;
}

static gboolean
needs_rest(const Entity *unit)
{
    return entity_get(unit, ATTR_FATIGUED) || entity_get(unit, ATTR_EXHAUSTED) > 0;
}

/* The game's own push fights an enemy whom it meets on the way, and goes on after an overrun. Its
 * support waits to see where the other force has gone. */
static void
adapt(G_GNUC_UNUSED const View *view, const Order *task, Order *made)
{
    if (verb_of(made) > VERB_ATTACK)
        return;
    if (task->verb == &task_verbs[TASK_SUPPORT] && verb_of(made) != VERB_ATTACK) {
        made->verb = &normandy_verbs[VERB_SUPPORT];
        json_object_clear(made->args);
        json_object_update(made->args, task->args);
    } else if (task->verb == &task_verbs[TASK_PUSH] && made->posture == POSTURE_USUAL) {
        made->verb = &normandy_verbs[VERB_PUSH];
        if (json_object_get(task->args, "odds") != NULL)
            json_object_set(made->args, "odds", json_object_get(task->args, "odds"));
    }
}

const PlanRules normandy_plan_rules = {
    .march = &normandy_verbs[VERB_MARCH],
    .attack = &normandy_verbs[VERB_ATTACK],
    .withdraw = &normandy_verbs[VERB_WITHDRAW],
    .hold = &normandy_verbs[VERB_HOLD],
    .lasting = (const char *const[]){"hold", "line", "support", NULL},
    .with_move = (const char *const[]){"stance", "guns", "reserve", "command", "organisation",
                                       "split", "pontoons", "resupply", NULL},
    .joins_marches = TRUE,
    .enemy_destroyed = &normandy_events[EV_ENEMY_DESTROYED],
    .duty = &normandy_duty_rules,
    .strength = strength,
    .full_strength = full_strength,
    .odds = odds,
    .sight = sight,
    .pace = pace,
    .sight_into = sight_into,
    .off_road = 3,
    .needs_bridge = TRUE,
    .is_routed = piece_is_deaf,
    .is_unsupplied = is_unsupplied,
    .needs_rest = needs_rest,
    .adapt = adapt,
    .rehearse = normandy_rehearse,
};
