#include "report/plan_data.h"

#include "engine/plan/judge.h"

static json_t *
list_steps(const Board *board, const Plan *plan, const GPtrArray *steps)
{
    json_t *list = json_array();
    EACH (const Step, step, steps) {
        g_autofree char *text = step_describe(step, board);
        json_array_append_new(
            list, json_pack("{s:i, s:s}", "number", plan_step_number(plan, step), "text", text));
    }
    return list;
}

json_t *
plan_data_outline(const Board *board, const Order *order)
{
    const Plan *plan = order->plan;
    if (plan == NULL || (plan->steps->len <= 1 && plan->contingencies->len == 0))
        return NULL;
    json_t *contingencies = json_array();
    EACH (const Contingency, contingency, plan->contingencies) {
        g_autofree char *when = condition_describe(contingency->when, board);
        json_array_append_new(contingencies,
                              json_pack("{s:s, s:o, s:b, s:o}", "when", when, "steps",
                                        list_steps(board, plan, contingency->steps), "resumes",
                                        contingency->resumes, "otherwise",
                                        list_steps(board, plan, contingency->otherwise)));
    }
    g_autofree char *force = plan_describe_force(order, board);
    return json_pack("{s:s, s:o, s:o}", "force", force, "steps",
                     list_steps(board, plan, plan->steps), "contingencies", contingencies);
}

static json_t *
describe_condition(const Condition *condition, const Board *board)
{
    g_autofree char *text = condition != NULL ? condition_report(condition, board) : NULL;
    return json_pack("s?", text);
}

static json_t *
describe_state(const Board *board, const Order *order, const PlanState *state)
{
    const Plan *plan = order->plan;
    const Step *step = plan_step_at(plan, state->at);
    const Contingency *fired = step != NULL && state->at.contingency > 0 && !state->at.otherwise
                                   ? plan->contingencies->pdata[state->at.contingency - 1]
                                   : NULL;
    const Condition *until = step == NULL ? NULL : state->begun ? step->until : step->start;
    g_autofree char *unit = plan_describe_force(order, board);
    g_autofree char *doing = step != NULL ? order_describe_as(step->order, board, NULL) : NULL;
    return json_pack("{s:s, s:s, s:o?, s:i, s:s?, s:o, s:o, s:s?}", "unit", unit, "status",
                     plan_status_names[state->status], "step",
                     step != NULL ? json_integer(plan_step_number(plan, step)) : NULL, "steps",
                     (int)plan->steps->len, "doing", doing, "after",
                     describe_condition(fired != NULL ? fired->when : NULL, board), "until",
                     describe_condition(until, board), "why", state->why);
}

static PlanState *
state_of(const Board *board, const Order *order)
{
    return order->plan != NULL && order->plan_state != NULL ? plan_state_read(board->rules, order)
                                                            : NULL;
}

json_t *
plan_data_standing(const Board *board, const Order *order)
{
    g_autoptr(PlanState) state = state_of(board, order);
    return state != NULL ? describe_state(board, order, state) : NULL;
}

json_t *
plan_data_stands(const Board *board, const Order *order)
{
    g_autoptr(PlanState) state = state_of(board, order);
    if (state == NULL)
        return json_null();
    json_t *json = describe_state(board, order, state);
    json_object_update_new(
        json, json_pack("{s:b, s:b, s:b, s:b, s:b}", "begun", state->begun, "waiting",
                        state->status == PLAN_WAITING, "stuck", state->status == PLAN_STUCK,
                        "watching", state->status == PLAN_WATCHING, "counted",
                        state->at.contingency == 0 && order->plan->steps->len > 1));
    return json;
}
