/* A plan said back in full; see engine/model/plan.h. */
#include "engine/model/plan.h"

static void
append_condition(GString *text, const char *before, const Condition *condition, const Board *board)
{
    g_autofree char *words = condition_describe(condition, board);
    g_string_append_printf(text, "%s%s", before, words);
}

static void
append_turns(GString *text, const char *before, int turns)
{
    g_string_append_printf(text, "%s%d turn%s", before, turns, turns == 1 ? "" : "s");
}

/* `who` names the force, or is NULL to leave it out. */
static void
append_step(GString *text, const Step *step, const Board *board, const char *who)
{
    g_autofree char *words = order_describe_as(step->order, board, who);
    g_string_append(text, words);
    if (step->start != NULL && step->start->test == TEST_SIGNAL)
        g_string_append(text, " on my order");
    else if (step->start != NULL && step->start->test == TEST_TURN)
        g_string_append_printf(text, " in turn %d", step->start->number);
    else if (step->start != NULL && step->start->test == TEST_LASTED)
        append_turns(text, " after ", step->start->number);
    else if (step->start != NULL)
        append_condition(text, " when ", step->start, board);
    if (step->until != NULL && step->until->test == TEST_LASTED)
        append_turns(text, " for ", step->until->number);
    else if (step->until != NULL && step->until->test == TEST_TURN)
        g_string_append_printf(text, " until turn %d", step->until->number);
    else if (step->until != NULL)
        append_condition(text, " until ", step->until, board);
}

static void
append_steps(GString *text, const GPtrArray *steps, const Board *board, const char *who)
{
    EACH (const Step, step, steps) {
        g_string_append(text, step_index > 0 ? ", then " : "");
        append_step(text, step, board, step_index == 0 ? who : NULL);
    }
}

char *
step_describe(const Step *step, const Board *board)
{
    GString *text = g_string_new(NULL);
    append_step(text, step, board, NULL);
    return g_string_free(text, FALSE);
}

char *
contingency_describe(const Contingency *contingency, const Board *board)
{
    GString *text = g_string_new(NULL);
    append_condition(text, "If ", contingency->when, board);
    g_string_append(text, ", ");
    append_steps(text, contingency->steps, board, NULL);
    g_string_append(text, contingency->resumes ? ", then resume" : "");
    g_string_append(text, contingency->otherwise->len > 0 ? "; otherwise " : "");
    append_steps(text, contingency->otherwise, board, NULL);
    return g_string_free(text, FALSE);
}

char *
plan_describe_force(const Order *order, const Board *board)
{
    g_autofree char *name = board_describe_force(board, order->subject);
    GString *who = g_string_new(name);
    EACH (const char, id, order->plan->less) {
        g_autofree char *left = board_describe_force(board, id);
        g_string_append_printf(who, "%s%s", id_index == 0 ? " less " : " and ", left);
    }
    return g_string_free(who, FALSE);
}

char *
plan_describe(const Order *order, const Board *board)
{
    const Plan *plan = order->plan;
    g_autofree char *who = plan_describe_force(order, board);
    GString *text = g_string_new(NULL);
    if (plan->steps->len == 0)
        append_step(text, &(Step){.order = (Order *)order}, board, who);
    append_steps(text, plan->steps, board, who);
    EACH (const Contingency, contingency, plan->contingencies) {
        g_autofree char *words = contingency_describe(contingency, board);
        g_string_append_printf(text, ". %s", words);
    }
    return g_string_free(text, FALSE);
}
