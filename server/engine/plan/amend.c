#include "engine/plan/amend.h"

#include "common/error.h"
#include "engine/plan/state.h"

static gboolean
in_same_list(Cursor a, Cursor b)
{
    return a.contingency == b.contingency && a.otherwise == b.otherwise;
}

/* FALSE if the plan has no step with that number. */
static gboolean
find_step(const Plan *plan, int number, Cursor *at)
{
    *at = (Cursor){.step = number - 1};
    while (at->step >= 0 && plan_step_at(plan, *at) == NULL) {
        int step = at->step - (int)plan_steps_at(plan, *at)->len;
        *at = at->contingency > 0 && !at->otherwise ? (Cursor){at->contingency, TRUE, step}
                                                    : (Cursor){at->contingency + 1, FALSE, step};
        if (at->contingency > (int)plan->contingencies->len)
            return FALSE;
    }
    return at->step >= 0;
}

static void
begin_afresh(PlanState *state)
{
    state->status = PLAN_WAITING;
    state->begun = FALSE;
    g_clear_pointer(&state->why, g_free);
}

/* The bits without that of the contingency with that number. */
static int
without_bit(int bits, int number)
{
    int below = (1 << (number - 1)) - 1;
    return (bits & below) | ((bits >> 1) & ~below);
}

static void
drop_contingency(Plan *plan, PlanState *state, int number)
{
    g_ptr_array_remove_index(plan->contingencies, (guint)number - 1);
    state->spent = without_bit(state->spent, number);
    state->decided = without_bit(state->decided, number);
    if (state->resume.contingency == number)
        state->resume = (Cursor){.step = (int)plan->steps->len};
    if (state->at.contingency == number) {
        state->at = state->resume;
        begin_afresh(state);
    }
    state->at.contingency -= state->at.contingency > number;
    state->resume.contingency -= state->resume.contingency > number;
}

static void
replace_step(Plan *plan, PlanState *state, Cursor at, GPtrArray *steps)
{
    GPtrArray *list = (GPtrArray *)plan_steps_at(plan, at);
    int more = (steps != NULL ? (int)steps->len : 0) - 1;
    g_ptr_array_remove_index(list, (guint)at.step);
    while (steps != NULL && steps->len > 0)
        g_ptr_array_insert(list, at.step, g_ptr_array_steal_index(steps, steps->len - 1));
    if (in_same_list(state->at, at) && state->at.step == at.step)
        begin_afresh(state);
    Cursor *cursors[] = {&state->at, &state->resume};
    for (gsize i = 0; i < G_N_ELEMENTS(cursors); i++) {
        if (in_same_list(*cursors[i], at) && cursors[i]->step > at.step)
            cursors[i]->step += more;
    }
}

/* Waypoints are noted by their step's place, which may now be another's. Only those of the step in
 * hand, which was at `before`, still count. */
static void
move_waypoints(const Plan *plan, PlanState *state, Cursor before)
{
    g_autofree char *old = step_fact_name("passed", before);
    int passed = state->begun ? fact_get(state->facts, "%s", old) : 0;
    Cursor at;
    for (int number = 1; find_step(plan, number, &at); number++) {
        g_autofree char *name = step_fact_name("passed", at);
        g_hash_table_remove(state->facts, name);
    }
    g_autofree char *name = step_fact_name("passed", state->at);
    fact_set(state->facts, passed, "%s", name);
}

gboolean
order_amend(Order *order, int number, const Order *with, const Ruleset *rules, GError **error)
{
    g_autoptr(Plan) plan = order_to_plan(order);
    g_autoptr(Plan) part = with != NULL ? order_to_plan(with) : NULL;
    Cursor at;
    if (!find_step(plan, number, &at))
        return refuse(error, "That order has no step %d.", number);
    if (part != NULL && (part->contingencies->len > 0 || part->less->len > 0))
        return refuse(error, "Only steps can take the place of a step. To add a contingency or "
                             "leave out units, rewrite the whole order.");
    if (order->plan == NULL)
        return refuse(error, "That order has only one step. Strike or rewrite the whole of it.");
    g_autoptr(PlanState) state = plan_state_read(rules, order);
    Cursor before = state->at;
    replace_step(plan, state, at, part != NULL ? part->steps : NULL);
    if (at.contingency > 0 && !at.otherwise && plan_steps_at(plan, at)->len == 0) {
        if (plan_steps_at(plan, (Cursor){at.contingency, TRUE, 0})->len > 0)
            return refuse(error, "That would leave an \"otherwise\" with nothing before it. "
                                 "Rewrite the step instead.");
        drop_contingency(plan, state, at.contingency);
    }
    if (plan->steps->len == 0 && plan->contingencies->len == 0)
        return refuse(error, "That would leave nothing of the plan. Strike the whole order.");
    if (!plan_check_limits(plan, error))
        return FALSE;
    order_set_plan(order, plan_ref(plan));
    if (order->plan_state == NULL)
        return TRUE;
    /* One that has run stays a plan, however little is left of it, since its state is a plan's. */
    if (order->plan == NULL)
        order->plan = plan_ref(plan);
    move_waypoints(plan, state, before);
    json_decref(order->plan_state);
    order->plan_state = plan_state_to_json(state);
    return TRUE;
}
