#include "engine/plan/think.h"

#include "engine/model/task_verbs.h"
#include "engine/plan/judge.h"

enum {
    /* Contingencies that resume could otherwise lead each other round for ever. */
    MAX_CHANGES = 2 * (PLAN_MAX_STEPS + PLAN_MAX_CONTINGENCIES),
};

static const Plan *
plan_of(const Situation *now)
{
    return now->order->plan;
}

static const Grid *
grid_of(const Situation *now)
{
    return now->view->board->grid;
}

/* The contingency whose `steps` the cursor is in, or NULL. */
static const Contingency *
fired_at(const Plan *plan, Cursor at)
{
    return at.contingency > 0 && !at.otherwise ? plan->contingencies->pdata[at.contingency - 1]
                                               : NULL;
}

static gboolean
is_interrupted(const Situation *now)
{
    const Contingency *fired = fired_at(plan_of(now), now->state->at);
    return fired != NULL && fired->resumes;
}

static void
forget_progress(const Situation *now)
{
    PlanState *state = now->state;
    state->since = situation_turn(now);
    state->result = STEP_UNTRIED;
    state->stalled = 0;
    g_clear_pointer(&state->carried, order_free);
    g_clear_pointer(&state->refusal, g_free);
    g_hash_table_remove_all(state->step_facts);
}

static void
go_to(const Situation *now, Cursor at)
{
    now->state->at = at;
    now->state->begun = FALSE;
    forget_progress(now);
}

static gboolean
has_test(const Condition *condition, Test kind, const char *place)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    condition_list_tests(condition, tests);
    EACH (const Condition, test, tests) {
        if (test->test == kind && g_strcmp0(test->place, place) == 0)
            return TRUE;
    }
    return FALSE;
}

/* A signal serves once. */
static gboolean
comes_true(const Situation *now, const Condition *condition, GString *seen)
{
    if (judge(now, condition, seen) != TRUTH_YES)
        return FALSE;
    if (has_test(condition, TEST_SIGNAL, NULL))
        now->state->signalled = FALSE;
    return TRUE;
}

static void
tell_decision(const Situation *now, const Contingency *contingency, const GString *seen)
{
    const Board *board = now->view->board;
    const Step *step = plan_step_at(plan_of(now), now->state->at);
    g_autofree char *when = condition_report(contingency->when, board);
    g_autofree char *words = step != NULL ? step_describe(step, board) : NULL;
    situation_tell(now, ENGINE_EVENT_PLAN_FIRED,
                   json_pack("{s:s, s:s*, s:s*, s:b}", "when", when, "why",
                             seen != NULL && seen->len > 0 ? seen->str : NULL, "step", words,
                             "otherwise", now->state->at.otherwise));
}

static gboolean
asks_about(const Contingency *contingency, const char *place)
{
    return place != NULL && (has_test(contingency->when, TEST_ENEMY, place) ||
                             has_test(contingency->when, TEST_ODDS, place));
}

/* TRUE if it asks who is in a place that the step, which may be NULL, goes to or through. */
static gboolean
asks_about_way(const Situation *now, const Contingency *contingency, const Step *step)
{
    g_autoptr(GArray) via =
        step != NULL ? order_hexes(step->order, grid_of(now), "via") : hexes_new();
    for (guint i = 0; i < via->len; i++) {
        if (asks_about(contingency, hex_name(grid_of(now), hexes_at(via, i)).text))
            return TRUE;
    }
    return step != NULL && asks_about(contingency, order_text(step->order, "to"));
}

static gboolean
is_armed(const Situation *now, const Contingency *contingency, int number)
{
    const PlanState *state = now->state;
    const Contingency *fired = fired_at(plan_of(now), state->at);
    if (fired != NULL && (fired == contingency || (contingency->resumes && !fired->resumes)))
        return FALSE;
    const Step *step = plan_step_at(plan_of(now), state->at);
    if (contingency->otherwise->len == 0 || state->at.contingency == number)
        return TRUE;
    return !(state->decided & (1 << (number - 1))) &&
           (step == NULL || state->stalled > 0 || state->result >= STEP_FAILED ||
            (state->status == PLAN_IN_POSITION && step->until == NULL) ||
            asks_about_way(now, contingency, step));
}

/* TRUE if a contingency has fired. All that come true together are spent, and the last prevails. */
static gboolean
fire(const Situation *now)
{
    PlanState *state = now->state;
    int fired = 0;
    g_autoptr(GString) seen = g_string_new(NULL);
    EACH (const Contingency, contingency, plan_of(now)->contingencies) {
        int bit = 1 << contingency_index;
        g_autoptr(GString) found = g_string_new(NULL);
        if (!is_armed(now, contingency, (int)contingency_index + 1))
            continue;
        if (state->spent & bit) {
            if (contingency->resumes && judge(now, contingency->when, NULL) == TRUTH_NO)
                state->spent &= ~bit;
        } else if (comes_true(now, contingency->when, found)) {
            state->spent |= bit;
            state->decided |= bit;
            fired = (int)contingency_index + 1;
            g_string_assign(seen, found->str);
        }
    }
    if (fired == 0)
        return FALSE;
    if (!is_interrupted(now))
        state->resume = state->at;
    go_to(now, (Cursor){.contingency = fired});
    fact_set(state->facts, situation_turn(now), "fired %d", fired);
    tell_decision(now, plan_of(now)->contingencies->pdata[fired - 1], seen);
    return TRUE;
}

/* The number of the first decision that is still to be taken, or 0. With a step, only one about the
 * way that it takes. */
static int
next_decision(const Situation *now, const Step *step)
{
    EACH (const Contingency, contingency, plan_of(now)->contingencies) {
        if (contingency->otherwise->len > 0 && !(now->state->decided & (1 << contingency_index)) &&
            (step == NULL || asks_about_way(now, contingency, step)))
            return (int)contingency_index + 1;
    }
    return 0;
}

static void
resume(const Situation *now)
{
    PlanState *state = now->state;
    int number = state->at.contingency;
    /* One about whoever is in the way is ready for the next enemy at once. */
    if (has_test(fired_at(plan_of(now), state->at)->when, TEST_ENEMY, NULL) &&
        fact_get(state->facts, "fired %d", number) < situation_turn(now))
        state->spent &= ~(1 << (number - 1));
    Cursor at = state->resume;
    while (plan_step_at(plan_of(now), at) != NULL &&
           fact_get(state->facts, "bypassed %d",
                    step_goal(plan_step_at(plan_of(now), at), grid_of(now))))
        at.step++;
    state->resume = (Cursor){0};
    go_to(now, at);
}

static void
take_otherwise(const Situation *now, int decision, int step)
{
    now->state->decided |= 1 << (decision - 1);
    go_to(now, (Cursor){decision, TRUE, step});
    if (plan_step_at(plan_of(now), now->state->at) != NULL)
        tell_decision(now, plan_of(now)->contingencies->pdata[decision - 1], NULL);
}

/* A decision about the place that a step has come to is taken there, before the steps that follow.
 */
static void
leave_step(const Situation *now, const Step *step)
{
    Cursor next = now->state->at;
    next.step++;
    int decision = next.contingency == 0 ? next_decision(now, step) : 0;
    if (decision == 0) {
        go_to(now, next);
        return;
    }
    fact_set(now->state->facts, next.step, "after decision");
    /* There is no going back for a waypoint that the troops have been through. */
    const Contingency *contingency = plan_of(now)->contingencies->pdata[decision - 1];
    g_autoptr(GArray) via = order_hexes(step->order, grid_of(now), "via");
    take_otherwise(now, decision,
                   hexes_have(via, step_goal(contingency->otherwise->pdata[0], grid_of(now))));
}

/* A decision that has just sent the troops to where they already are is no news. */
static void
withdraw_decision(const Situation *now)
{
    const GPtrArray *steps = plan_steps_at(plan_of(now), now->state->at);
    const Event *last = each_item(now->events, now->events->len - 1);
    EACH (const Step, step, steps) {
        if (step_goal(step, grid_of(now)) == HEX_NONE ||
            pieces_distance(now->troops, step_goal(step, grid_of(now))) > 0)
            return;
    }
    if (now->state->at.contingency > 0 && last != NULL && last->order == now->order->id &&
        last->type == &engine_events[ENGINE_EVENT_PLAN_FIRED])
        g_ptr_array_remove_index(now->events, now->events->len - 1);
}

/* At the end of a list of steps. FALSE if there is no other to go on with. */
static gboolean
leave_list(const Situation *now)
{
    int decision = next_decision(now, NULL);
    int put_off = fact_get(now->state->facts, "after decision");
    withdraw_decision(now);
    if (is_interrupted(now)) {
        resume(now);
    } else if (now->state->at.otherwise && put_off > 0) {
        fact_set(now->state->facts, 0, "after decision");
        go_to(now, (Cursor){.step = put_off});
    } else if (decision != 0) {
        take_otherwise(now, decision, 0);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean
keeps_watch(const Situation *now)
{
    EACH (const Contingency, contingency, plan_of(now)->contingencies) {
        gboolean ready = !((now->state->spent | now->state->decided) & (1 << contingency_index));
        if (contingency->resumes ? plan_of(now)->steps->len == 0 : ready)
            return TRUE;
    }
    return FALSE;
}

/* TRUE if one could still fire while a step lasts. */
static gboolean
has_contingency_left(const Situation *now)
{
    EACH (const Contingency, contingency, plan_of(now)->contingencies) {
        if (contingency->otherwise->len == 0 || !(now->state->decided & (1 << contingency_index)))
            return TRUE;
    }
    return FALSE;
}

static void
set_status(const Situation *now, PlanStatus status, const char *why)
{
    PlanState *state = now->state;
    const Board *board = now->view->board;
    const Step *step = plan_step_at(plan_of(now), state->at);
    g_autofree char *words = step != NULL ? step_describe(step, board) : NULL;
    gboolean finishes = status >= PLAN_WATCHING && state->status < PLAN_WATCHING &&
                        (state->at.contingency > 0 || plan_of(now)->steps->len > 0);
    Hex hex = finishes ? situation_main_body(now, now->troops) : HEX_NONE;
    if (status == PLAN_STUCK && state->status != PLAN_STUCK)
        situation_tell(now, ENGINE_EVENT_PLAN_STUCK,
                       json_pack("{s:s*, s:s*}", "step", words, "why", why));
    if (finishes)
        situation_tell(now, ENGINE_EVENT_PLAN_DONE,
                       json_pack("{s:s*, s:b}", "hex",
                                 hex != HEX_NONE ? hex_name(board->grid, hex).text : NULL,
                                 "watching", status == PLAN_WATCHING && keeps_watch(now)));
    state->status = status;
    g_free(state->why);
    state->why = g_strdup(why);
}

/* FALSE while the step must wait. */
static gboolean
begin(const Situation *now, const Step *step)
{
    PlanState *state = now->state;
    g_autoptr(GString) seen = g_string_new(NULL);
    if (step->start != NULL && !comes_true(now, step->start, seen))
        return FALSE;
    state->begun = TRUE;
    state->status = PLAN_UNDER_WAY;
    forget_progress(now);
    g_autofree char *words = order_describe_as(step->order, now->view->board, NULL);
    g_autofree char *why =
        step->start != NULL ? condition_report(step->start, now->view->board) : NULL;
    if (why != NULL)
        situation_tell(now, ENGINE_EVENT_PLAN_STEP,
                       json_pack("{s:s, s:s}", "step", words, "why", why));
    return TRUE;
}

/* TRUE if the order is still to take its troops to the hex. *passes is set if it has bypassed it.
 */
static gboolean
is_bound_for(const Situation *now, const Order *order, Hex hex, gboolean *passes)
{
    const Board *board = now->view->board;
    if (order->plan == NULL) {
        g_autoptr(GArray) route = step_route(&(Step){.order = (Order *)order}, board);
        return hexes_have(route, hex);
    }
    g_autoptr(PlanState) state = plan_state_read(board->rules, order);
    g_autoptr(GPtrArray) steps = plan_steps_ahead(order->plan, state);
    if (fact_get(state->facts, "bypassed %d", hex)) {
        *passes = TRUE;
        return FALSE;
    }
    EACH (const Step, step, steps) {
        g_autoptr(GArray) route = step_route(step, board);
        if (hexes_have(route, hex))
            return TRUE;
    }
    return FALSE;
}

/* A new sentence if a start waits for a friend to reach a place that he has bypassed, or for which
 * he was bound and is no longer; otherwise NULL. */
static char *
explain_vain_wait(const Situation *now, const Condition *start)
{
    const Board *board = now->view->board;
    EACH (const Condition, part, start->test == TEST_ALL ? start->parts : NULL) {
        char *why = explain_vain_wait(now, part);
        if (why != NULL)
            return why;
    }
    const Entity *force = start->force != NULL ? board_find(board, start->force) : NULL;
    Hex hex = hex_parse(board->grid, start->place);
    if ((start->test != TEST_REACHED && start->test != TEST_TAKEN) || force == NULL ||
        hex == HEX_NONE || judge(now, start, NULL) == TRUTH_YES)
        return NULL;
    gboolean bound = FALSE, passes = FALSE;
    EACH (const Order, order, now->queue) {
        const Entity *subject = order->subject != NULL ? board_find(board, order->subject) : NULL;
        if (subject != NULL && order->id != now->order->id &&
            (entity_is_under(subject, force) || entity_is_under(force, subject)) &&
            (board->scenario_data->fog != FOG_COMMANDER ||
             g_strcmp0(order->author, now->order->author) == 0))
            bound = is_bound_for(now, order, hex, &passes) || bound;
    }
    if (bound)
        fact_set(now->state->step_facts, TRUE, "bound %s %d", force->id, hex);
    if (bound || !(passes || fact_get(now->state->step_facts, "bound %s %d", force->id, hex)))
        return NULL;
    g_autofree char *name = board_describe_force(board, force->id);
    g_autofree char *where = board_describe_hex(board, hex);
    return g_strdup_printf("it waits for %s, which %s %s.", name,
                           passes ? "has bypassed" : "is no longer bound for", where);
}

/* Where the steps that follow this one are bound, other than to the place that it goes round. */
static Hex
later_goal(const Situation *now, const Step *step)
{
    Hex around = order_hex(step->order, grid_of(now), "around");
    Cursor lists[] = {now->state->at, now->state->resume};
    lists[0].step++;
    for (int i = 0; i < (is_interrupted(now) ? 2 : 1); i++) {
        for (Cursor at = lists[i]; plan_step_at(plan_of(now), at) != NULL; at.step++) {
            Hex goal = step_goal(plan_step_at(plan_of(now), at), grid_of(now));
            if (goal != HEX_NONE && goal != around)
                return goal;
        }
    }
    return HEX_NONE;
}

/* A march to a place that the enemy holds has done its part once it is beside him, if what follows
 * deals with that place. */
static gboolean
has_marched_up(const Situation *now, const Step *step, const Step *next)
{
    Hex goal = step_goal(step, grid_of(now));
    if (step->order->verb != now->rules->march || pieces_distance(now->troops, goal) != 1)
        return FALSE;
    g_autoptr(GPtrArray) enemies = situation_enemies(now, goal, 0, TRUE);
    if (enemies->len == 0 || next == NULL || next_decision(now, step) != 0)
        return enemies->len > 0 && next_decision(now, NULL) != 0;
    return (step_goal(next, grid_of(now)) == goal && !step_is_stationary(now->rules, next)) ||
           next->order->verb == &task_verbs[TASK_MASK] ||
           next->order->verb == &task_verbs[TASK_BYPASS];
}

/* TRUE if the step is over. */
static gboolean
run_step(const Situation *now, const Step *step, Actions *actions)
{
    static const PlanStatus statuses[] = {[TASK_IS_UNDER_WAY] = PLAN_UNDER_WAY,
                                          [TASK_IS_IN_POSITION] = PLAN_IN_POSITION,
                                          [TASK_IS_STUCK] = PLAN_STUCK};
    PlanState *state = now->state;
    const Step *next = each_item(plan_steps_at(plan_of(now), state->at), (guint)state->at.step + 1);
    Hex goal = step_goal(step, grid_of(now));
    if (step_is_stationary(now->rules, step) && goal != HEX_NONE &&
        state->status != PLAN_IN_POSITION && pieces_distance(now->troops, goal) > 1)
        state->since = situation_turn(now);
    if ((step->until != NULL && comes_true(now, step->until, NULL)) ||
        has_marched_up(now, step, next))
        return TRUE;
    gboolean more = next != NULL || is_interrupted(now) || next_decision(now, NULL) != 0 ||
                    (state->at.otherwise && fact_get(state->facts, "after decision") > 0);
    /* The game's own hold ends a plan, as it would end if it stood alone. */
    gboolean gives_way = step->until == NULL &&
                         (more || (step->order->verb == now->rules->hold && !keeps_watch(now) &&
                                   (state->at.contingency > 0 || !has_contingency_left(now))));
    g_autofree char *why = NULL;
    TaskProgress progress = step_run(now, step, later_goal(now, step), gives_way, actions, &why);
    if (progress != TASK_IS_DONE)
        set_status(now, statuses[progress], progress == TASK_IS_STUCK ? why : NULL);
    return progress == TASK_IS_DONE;
}

/* A new list of the plan's units that are off the map, and may yet come on. */
static GPtrArray *
find_awaited(const Situation *now)
{
    const Entity *subject = board_find(now->view->board, now->order->subject);
    GPtrArray *awaited = g_ptr_array_new();
    EACH (Entity, unit, subject != NULL ? board_all(subject->board, ENTITY_UNIT) : NULL) {
        if (unit->presence != PRESENCE_GONE && !piece_is_on_map(unit) &&
            entity_is_under(unit, subject) && plan_has_unit(now->order, unit))
            g_ptr_array_add(awaited, unit);
    }
    return awaited;
}

static int
count_latecomers(const Situation *now)
{
    g_autoptr(GPtrArray) awaited = now->rules->takes_latecomers ? find_awaited(now) : NULL;
    int count = 0;
    EACH (const Entity, unit, awaited)
        count += unit->presence == PRESENCE_WAITING;
    return count;
}

/* At the end of its steps: TRUE if it goes back to its last journey, for troops who missed that. */
static gboolean
send_latecomers(const Situation *now)
{
    Cursor at = now->state->at;
    if (count_latecomers(now) >= fact_get(now->state->facts, "latecomers"))
        return FALSE;
    fact_set(now->state->facts, 0, "latecomers");
    while (--at.step >= 0) {
        if (step_is_journey(plan_step_at(plan_of(now), at))) {
            go_to(now, at);
            now->state->begun = TRUE;
            return TRUE;
        }
    }
    return FALSE;
}

/* TRUE if the plan has moved on, and so must be looked at again. */
static gboolean
move_on(const Situation *now, Actions *actions)
{
    PlanState *state = now->state;
    if (fire(now))
        return TRUE;
    const Step *step = plan_step_at(plan_of(now), state->at);
    if (step == NULL) {
        if (leave_list(now) || send_latecomers(now))
            return TRUE;
        gboolean stands = keeps_watch(now) || fact_get(state->facts, "latecomers") > 0;
        set_status(now, stands ? PLAN_WATCHING : PLAN_DONE, NULL);
        return FALSE;
    }
    if (!state->begun && !begin(now, step)) {
        g_autofree char *why = explain_vain_wait(now, step->start);
        set_status(now, why != NULL ? PLAN_STUCK : PLAN_WAITING, why);
        return FALSE;
    }
    if (now->rules->takes_latecomers && step_is_journey(step))
        fact_set(state->facts, count_latecomers(now), "latecomers");
    if (!run_step(now, step, actions))
        return FALSE;
    leave_step(now, step);
    return TRUE;
}

/* Gives the steps that `now`'s troops can take from off the map. An idle order keeps the plan's
 * place in the queue, so that they can march in the turn in which they come. */
static void
prepare_arrival(const Situation *now, Actions *actions)
{
    Cursor at = now->state->at;
    while (step_is_from_afar(now->rules, plan_step_at(plan_of(now), at))) {
        g_autofree char *why = NULL;
        if (step_run(now, plan_step_at(plan_of(now), at), HEX_NONE, FALSE, actions, &why) !=
            TASK_IS_DONE)
            break;
        at.step++;
        go_to(now, at);
    }
    /* What is refused now may be allowed once they have come. */
    g_clear_pointer(&now->state->refusal, g_free);
    step_idle_the_rest(now, actions);
}

/* With no troops on the map, a plan waits for any that are to come, and otherwise ends. */
static void
await_troops(const Situation *now, Actions *actions)
{
    const Entity *subject = board_find(now->view->board, now->order->subject);
    g_autoptr(GPtrArray) awaited = find_awaited(now);
    g_autoptr(GPtrArray) left = subject != NULL ? board_units_under(subject) : NULL;
    Situation afar = *now;
    afar.troops = awaited;
    if (awaited->len > 0 && actions != NULL && !actions->late)
        prepare_arrival(&afar, actions);
    const char *end = left != NULL && left->len > 0 ? "replaced" : "lost";
    if (awaited->len == 0)
        situation_tell(now, ENGINE_EVENT_PLAN_DONE, json_pack("{s:b}", end, TRUE));
    now->state->status = awaited->len > 0 ? PLAN_WAITING : PLAN_DONE;
}

void
plan_think(const Situation *now, Actions *actions)
{
    if (now->state->status == PLAN_DONE)
        return;
    if (now->troops->len == 0 && now->order->subject != NULL) {
        await_troops(now, actions);
        return;
    }
    judge_observe(now);
    if (now->state->since == 0)
        now->state->since = situation_turn(now);
    Cursor before = now->state->at;
    for (int changes = 0; changes < MAX_CHANGES && move_on(now, actions);)
        changes++;
    /* A step that begins after the move has had nothing of this turn. */
    if (actions != NULL && actions->late && actions->moved &&
        memcmp(&before, &now->state->at, sizeof before) != 0)
        now->state->since = situation_turn(now) + 1;
    if (actions != NULL && !(actions->late && actions->moved))
        step_idle_the_rest(now, actions);
}

void
plan_note_result(PlanState *state, StepResult result, const Order *carried)
{
    state->result = result;
    order_free(state->carried);
    state->carried = carried != NULL ? order_copy(carried) : NULL;
}

gboolean
plan_order_is_march(const PlanRules *rules, const Order *order)
{
    return order->verb == rules->march || order->verb == rules->withdraw ||
           (rules->lasting != NULL && g_strv_contains(rules->lasting, order->verb->name));
}
