#include "orders/natural/fold.h"

#include "engine/model/plan_rules.h"
#include "engine/model/task_verbs.h"
#include "orders/natural/deeds.h"

static gboolean
is_given(const json_t *value)
{
    return value != NULL && !json_is_false(value) &&
           !(json_is_array(value) && json_array_size(value) == 0);
}

/* Gives `into` all that `from` has. FALSE, with no change, if it lacks a parameter or differs. */
static gboolean
merge_args(const Order *from, Order *into)
{
    for (int pass = 0; pass < 2; pass++) {
        for (const Param *param = from->verb->params; param->name != NULL; param++) {
            json_t *value = json_object_get(from->args, param->name);
            const json_t *other = json_object_get(into->args, param->name);
            if (!is_given(value))
                continue;
            if (verb_param(into->verb, param->name) == NULL ||
                (is_given(other) && !json_equal(value, other)))
                return FALSE;
            if (pass == 1)
                json_object_set(into->args, param->name, value);
        }
    }
    return TRUE;
}

gboolean
fold_is_hold(const Parser *parser, const Order *order)
{
    return order->verb == parser->rules->plans->hold || order->verb == &task_verbs[TASK_DEFEND];
}

gboolean
fold_order(const Parser *parser, Step *step, Order *later, const Frame *frame)
{
    const PlanRules *plans = parser->rules->plans;
    Order *earlier = step->order;
    Hex goal = deeds_goal(parser, earlier), next = deeds_goal(parser, later);
    gboolean same = goal == next && goal != HEX_NONE;
    gboolean goes = earlier->verb == plans->march || earlier->verb == plans->withdraw;
    gboolean fights = earlier->verb == plans->attack || earlier->verb == &task_verbs[TASK_TAKE];
    if (step->until != NULL)
        return FALSE;
    if (later->verb == plans->hold && (next == HEX_NONE || frame->goal.echo) &&
        verb_param(earlier->verb, "from") != NULL && deeds_is_move(parser, earlier->verb))
        return TRUE;
    if (earlier->verb == &task_verbs[TASK_DELAY] && frame->deed == DEED_WITHDRAW && !frame->follows)
        return merge_args(later, earlier);
    /* "Advance on Rennes but stop at Antrain", and "hold it back in reserve" */
    if ((goes && frame->contrasts && fold_is_hold(parser, later) && next != HEX_NONE) ||
        (frame->deed == DEED_RESERVE && deeds_is_move(parser, later->verb) &&
         earlier->verb == plans->hold && goal == HEX_NONE)) {
        step->order = order_copy(later);
        order_free(earlier);
        return TRUE;
    }
    if (goes && later->verb == &task_verbs[TASK_BYPASS] && (frame->alongside || frame->contrasts))
        same = TRUE;
    if (earlier->verb == later->verb || (fold_is_hold(parser, earlier) &&
                                         fold_is_hold(parser, later) && (same || next == HEX_NONE)))
        return merge_args(later, earlier) || (fold_is_hold(parser, earlier) && same);
    if (same && ((fights && (later->verb == plans->march || later->verb == &task_verbs[TASK_TAKE] ||
                             later->verb == plans->attack)) ||
                 (earlier->verb == &task_verbs[TASK_SCOUT] && later->verb == plans->march)))
        return TRUE;
    if (earlier->verb == &task_verbs[TASK_BYPASS] && later->verb == plans->march)
        return merge_args(later, earlier);
    /* A march to a place that is to be attacked would stop short of it. */
    if (same && goes && later->verb == plans->attack &&
        !g_str_equal(later->verb->slot, SLOT_MOVE)) {
        later->verb = &task_verbs[TASK_TAKE];
        json_object_clear(later->args);
        json_object_set_new(later->args, "via", json_array());
    }
    gboolean befriends =
        json_object_get(earlier->args, "force") != NULL && !frame->follows &&
        json_equal(json_object_get(earlier->args, "force"), json_object_get(later->args, "force"));
    gboolean delays = later->verb == &task_verbs[TASK_DELAY] && frame->alongside;
    /* The turns of "then hold it for 2 turns" must not be spent on the march. */
    gboolean timed = fold_is_hold(parser, later) && frame->follows && frame->term_count > 0;
    gboolean leads =
        same && deeds_is_move(parser, later->verb) && later->verb != plans->hold && !timed;
    if (!((goes && (delays || leads)) || befriends) || !merge_args(earlier, later))
        return FALSE;
    step->order = order_copy(later);
    order_free(earlier);
    return TRUE;
}
