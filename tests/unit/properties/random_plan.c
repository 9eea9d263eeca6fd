#include "tests/unit/properties/random_plan.h"

#include "engine/model/plan.h"
#include "engine/model/plan_rules.h"
#include "engine/model/task_verbs.h"
#include "engine/model/value.h"

typedef struct {
    GRand *random;
    const View *view;
    const GPtrArray *enemies;
    const GPtrArray *own;
    const Entity *unit; /* one of the force's */
    const Entity *force;
} Lot;

static int
below(const Lot *lot, guint count)
{
    return g_rand_int_range(lot->random, 0, (gint32)count);
}

static const Entity *
any_of(const Lot *lot, const GPtrArray *entities)
{
    return entities->pdata[below(lot, entities->len)];
}

static Hex
any_hex(const Lot *lot)
{
    if (lot->enemies->len > 0 && below(lot, 2) == 0) {
        const Entity *first = any_of(lot, lot->enemies);
        return hex_nearer(lot->view->board->grid, lot->unit->hex, first->hex,
                          any_of(lot, lot->enemies)->hex);
    }
    g_autoptr(GArray) area = hex_area(lot->view->board->grid, lot->unit->hex, 4);
    Hex hex = hexes_at(area, (guint)below(lot, area->len));
    return map_terrain(lot->view->board->map, hex) != TERRAIN_SEA ? hex : lot->unit->hex;
}

static Condition *
any_test(const Lot *lot)
{
    Test test = (Test)(TEST_ENEMY + below(lot, TEST_UMPIRE - TEST_ENEMY));
    Condition *condition = condition_new(below(lot, 3) == 0 ? TEST_ENEMY : test);
    test = condition->test;
    gboolean of_enemy = test <= TEST_ATTACKED;
    if (test == TEST_TAKEN || test == TEST_LOST || test == TEST_REACHED ||
        ((of_enemy || test == TEST_ODDS) && below(lot, 2) == 0))
        condition->place = g_strdup(hex_name(lot->view->board->grid, any_hex(lot)).text);
    if (test == TEST_ENEMY)
        condition->range = below(lot, 4) + (condition->place == NULL);
    if (of_enemy && below(lot, 4) == 0)
        condition->arm = g_strdup("infantry");
    if (of_enemy && below(lot, 4) == 0)
        condition->number = CONDITION_IN_STRENGTH;
    const Entity *friend = any_of(lot, lot->own);
    if (test == TEST_REACHED && friend != lot->force)
        condition->force = g_strdup(friend->id);
    if (test == TEST_ODDS || test == TEST_LOSSES || test == TEST_WEAKENED)
        condition->number = test == TEST_ODDS ? 200 : 10 * (1 + below(lot, 9));
    if (test == TEST_TURN || test == TEST_LASTED)
        condition->number =
            1 + below(lot, 2) + (test == TEST_TURN ? lot->view->calendar.played + 1 : 0);
    return condition;
}

static Condition *
any_condition(const Lot *lot)
{
    Condition *first = any_test(lot);
    Test join = (Test)below(lot, 8);
    return join > TEST_NOT ? first
                           : condition_join(join, first, join != TEST_NOT ? any_test(lot) : NULL);
}

/* NULL for a kind that is not made by lot. */
static json_t *
any_value(const Lot *lot, const Param *param)
{
    g_auto(GStrv) choices = g_strsplit(param->choices != NULL ? param->choices : "", "|", -1);
    switch (param->type) {
    case PARAM_PLACE:
        return hex_to_json(lot->view->board->grid, any_hex(lot));
    case PARAM_PLACES:
        return json_pack("[o]", hex_to_json(lot->view->board->grid, any_hex(lot)));
    case PARAM_UNIT:
        return json_string(any_of(lot, lot->own)->id);
    case PARAM_NUMBER:
        return json_integer(MIN(param->min + 1, param->max));
    case PARAM_CHOICE:
        return json_string(choices[below(lot, g_strv_length(choices))]);
    default:
        return NULL;
    }
}

static const Verb *
any_verb(const Lot *lot)
{
    const Ruleset *rules = lot->view->board->rules;
    const Verb *own = &rules->verbs[below(lot, (guint)rules->verb_count)];
    const Verb *verbs[] = {
        rules->plans->march,
        rules->plans->attack,
        rules->plans->hold,
        &task_verbs[below(lot, TASK_EXECUTE)],
        &task_verbs[below(lot, TASK_EXECUTE)],
        own->subject == SUBJECT_FORCE && own->role == VERB_PLAIN ? own : rules->plans->march};
    return verbs[below(lot, G_N_ELEMENTS(verbs))];
}

static void
add_steps(const Lot *lot, GPtrArray *steps, int count)
{
    while (count > 0) {
        g_autoptr(Order) order = order_new(any_verb(lot), lot->view->side->id, lot->force->id);
        gboolean whole = TRUE;
        for (const Param *param = order->verb->params; param->name != NULL; param++) {
            json_t *value = param->required || below(lot, 4) == 0 ? any_value(lot, param) : NULL;
            whole = whole && (value != NULL || !param->required);
            if (value != NULL)
                json_object_set_new(order->args, param->name, value);
        }
        if (!whole)
            continue;
        Step *step = steps_add(steps, g_steal_pointer(&order));
        step->start = below(lot, 8) == 0 ? any_condition(lot) : NULL;
        step->until = below(lot, 4) == 0 ? any_condition(lot) : NULL;
        count--;
    }
}

Order *
random_plan(GRand *random, const View *view, const GPtrArray *enemies)
{
    g_autoptr(GPtrArray) own = pieces_on_map(view->side);
    if (own->len == 0)
        return NULL;
    Lot lot = {random, view, enemies, own, NULL, NULL};
    lot.unit = any_of(&lot, own);
    gboolean alone = lot.unit->parent == NULL || view->board->rules->view->acts_alone != NULL;
    lot.force = alone || below(&lot, 3) > 0 ? lot.unit : lot.unit->parent;
    Plan *plan = plan_new();
    add_steps(&lot, plan->steps, 2 + below(&lot, 2));
    for (int left = below(&lot, 3); left > 0; left--) {
        Contingency *contingency = plan_add_contingency(plan, any_condition(&lot));
        add_steps(&lot, contingency->steps, 1 + below(&lot, 2));
        add_steps(&lot, contingency->otherwise, below(&lot, 3) == 0);
        contingency->resumes = below(&lot, 3) == 0;
    }
    Order *order = order_new(&task_verbs[TASK_WAIT], view->side->id, lot.force->id);
    order->turn = view->calendar.played + 1;
    order_set_plan(order, plan);
    return order;
}
