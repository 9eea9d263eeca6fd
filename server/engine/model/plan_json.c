/* A plan as it is stored, and as outside programs get it; see engine/model/plan.h. */
#include "engine/model/plan.h"

#include "common/json/json_list.h"

/* Here and below, `board` is NULL for storage. */
static void
add_conditions(const Step *step, const Board *board, json_t *json)
{
    json_object_update_new(json,
                           json_pack("{s:o*, s:o*}", "start", condition_to_json(step->start, board),
                                     "until", condition_to_json(step->until, board)));
}

static json_t *
steps_to_json(const GPtrArray *steps, const Board *board)
{
    json_t *list = json_array();
    EACH (const Step, step, steps) {
        json_t *json = board != NULL ? order_to_public_json(step->order, board)
                                     : order_verb_to_json(step->order);
        add_conditions(step, board, json);
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *
contingencies_to_json(const Plan *plan, const Board *board)
{
    json_t *list = json_array();
    EACH (const Contingency, contingency, plan->contingencies)
        json_array_append_new(list, json_pack("{s:o, s:o, s:o, s:b}", "when",
                                              condition_to_json(contingency->when, board), "steps",
                                              steps_to_json(contingency->steps, board), "otherwise",
                                              steps_to_json(contingency->otherwise, board),
                                              "resumes", contingency->resumes));
    return list;
}

static void
add_unless_empty(json_t *json, const char *key, json_t *list)
{
    if (json_array_size(list) > 0)
        json_object_set(json, key, list);
    json_decref(list);
}

void
plan_add_public_json(const Plan *plan, const Board *board, json_t *json)
{
    if (plan->steps->len > 0)
        add_conditions(plan->steps->pdata[0], board, json);
    json_t *later = steps_to_json(plan->steps, board);
    json_array_remove(later, 0);
    add_unless_empty(json, "then", later);
    add_unless_empty(json, "if", contingencies_to_json(plan, board));
    json_t *less = json_array();
    EACH (const char, id, plan->less) {
        g_autofree char *name = board_describe_force(board, id);
        json_array_append_new(less, json_string(name));
    }
    add_unless_empty(json, "less", less);
}

json_t *
plan_to_json(const Plan *plan)
{
    if (plan == NULL)
        return NULL;
    return json_pack("{s:o, s:o, s:o}", "steps", steps_to_json(plan->steps, NULL), "if",
                     contingencies_to_json(plan, NULL), "less", json_from_texts(plan->less));
}

static gboolean
read_condition(const json_t *json, Condition **condition)
{
    *condition = condition_from_json(json);
    return json == NULL || *condition != NULL;
}

static gboolean
read_steps(const Ruleset *rules, const Order *owner, const json_t *list, GPtrArray *steps)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        Order *order = order_verb_from_json(rules, json, owner->side, owner->subject);
        Step *step = order != NULL ? steps_add(steps, order) : NULL;
        if (step == NULL || !read_condition(json_object_get(json, "start"), &step->start) ||
            !read_condition(json_object_get(json, "until"), &step->until))
            return FALSE;
    }
    return TRUE;
}

Plan *
plan_from_json(const Ruleset *rules, const Order *order, const json_t *json)
{
    g_autoptr(Plan) plan = plan_new();
    json_copy_texts(json_object_get(json, "less"), plan->less);
    const json_t *list = json_object_get(json, "if");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        Contingency *added =
            plan_add_contingency(plan, condition_from_json(json_object_get(entry, "when")));
        added->resumes = json_is_true(json_object_get(entry, "resumes"));
        if (added->when == NULL ||
            !read_steps(rules, order, json_object_get(entry, "steps"), added->steps) ||
            !read_steps(rules, order, json_object_get(entry, "otherwise"), added->otherwise))
            return NULL;
    }
    gboolean sound = read_steps(rules, order, json_object_get(json, "steps"), plan->steps) &&
                     plan_check_limits(plan, NULL);
    return sound ? g_steal_pointer(&plan) : NULL;
}
