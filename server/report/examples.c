#include "report/examples.h"

#include "engine/model/pieces.h"
#include "engine/model/plan.h"
#include "engine/model/plan_rules.h"
#include "engine/model/task_verbs.h"
#include "engine/plan/adviser.h"

enum {
    MOST_TRIES = 6, /* units for which an example is checked */
    LEAST_MARCH = 2,
};

static void
add_game_examples(GPtrArray *examples, const View *view, const Recipient *reader)
{
    const ViewRules *rules = view->board->rules->view;
    if (rules == NULL || rules->examples == NULL)
        return;
    g_autoptr(GPtrArray) command = pieces_copy(reader->command);
    for (EntityKind kind = ENTITY_FORMATION; recipient_is_chief(reader) && kind <= ENTITY_UNIT;
         kind++)
        EACH (Entity, entity, board_all(view->board, kind))
            if (entity->parent == NULL && entity->presence == PRESENCE_ACTIVE)
                g_ptr_array_add(command, entity);
    g_autoptr(GString) text = g_string_new(NULL);
    rules->examples(view, command, text);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        if (**line != '\0')
            g_ptr_array_add(examples, g_strdup(*line));
}

/* The nearest place that is at least that far off, and is the side's own or is not. A place in
 * which the enemy is known to stand is passed over, unless it is to be looked at. */
static Hex
nearest_place(const Entity *unit, int least, gboolean ours, gboolean to_look)
{
    const Board *board = unit->board;
    Hex best = HEX_NONE;
    EACH (const Entity, place, board_all(board, ENTITY_PLACE)) {
        gboolean friendly = place->owner != NULL && sides_are_friends(place->owner, unit->owner);
        if (friendly == ours && hex_distance(board->grid, unit->hex, place->hex) >= least &&
            (to_look || !enemy_in(board, unit->owner, place->hex)))
            best = hex_nearer(board->grid, unit->hex, best, place->hex);
    }
    return best;
}

static Order *
order_to(const Verb *verb, const Entity *unit, Hex to)
{
    Order *order = order_new(verb, unit->owner->id, unit->id);
    json_object_set_new(order->args, "to", json_string(hex_name(unit->board->grid, to).text));
    return order;
}

/* Each of these two gives NULL if the map has no place for it. */
static Order *
make_plan(const Entity *unit)
{
    const PlanRules *rules = unit->board->rules->plans;
    Hex goal = nearest_place(unit, LEAST_MARCH, FALSE, FALSE);
    goal = goal != HEX_NONE ? goal : nearest_place(unit, LEAST_MARCH, TRUE, FALSE);
    Hex refuge = nearest_place(unit, 0, TRUE, FALSE);
    if (goal == HEX_NONE)
        return NULL;
    Order *order = order_to(rules->march, unit, goal);
    Plan *plan = order_to_plan(order);
    steps_add(plan_add_contingency(plan, condition_new(TEST_ATTACKED))->steps,
              order_to(rules->withdraw != NULL ? rules->withdraw : rules->march, unit,
                       refuge != HEX_NONE && refuge != goal ? refuge : unit->hex));
    order_set_plan(order, plan);
    return order;
}

static Order *
make_scouting(const Entity *unit)
{
    Hex goal = nearest_place(unit, LEAST_MARCH + 1, FALSE, TRUE);
    goal = goal != HEX_NONE ? goal : nearest_place(unit, 1, TRUE, TRUE);
    if (goal == HEX_NONE)
        return NULL;
    Order *order = order_to(&task_verbs[TASK_SCOUT], unit, goal);
    order_set_plan(order, order_to_plan(order));
    return order;
}

static int
faster_first(gconstpointer a, gconstpointer b)
{
    const Entity *one = *(Entity *const *)a, *other = *(Entity *const *)b;
    const PlanRules *rules = one->board->rules->plans;
    int pace = rules->pace(other) - rules->pace(one);
    return pace != 0 ? pace : rules->strength(other) - rules->strength(one);
}

/* Puts second among the examples an order to the first of the units that could obey it. That unit
 * goes to the end of the list, so that the next example has another. */
static void
add_example(GPtrArray *examples, Adviser *adviser, GPtrArray *units, Order *(*make)(const Entity *))
{
    g_autoptr(GPtrArray) queue = orders_new();
    for (guint i = 0; i < MIN(units->len, MOST_TRIES); i++) {
        const Entity *unit = units->pdata[i];
        g_autoptr(Order) order = make(unit);
        if (order != NULL && adviser_check(adviser, queue, order, NULL)) {
            g_ptr_array_insert(examples, examples->len > 0, order_describe(order, unit->board));
            g_ptr_array_add(units, g_ptr_array_steal_index(units, i));
            return;
        }
    }
}

GPtrArray *
examples_for(const View *view, const Recipient *reader)
{
    GPtrArray *examples = g_ptr_array_new_with_free_func(g_free);
    add_game_examples(examples, view, reader);
    const PlanRules *rules = view->board->rules->plans;
    g_autoptr(GPtrArray) all = pieces_on_map(view->side);
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_autoptr(GPtrArray) busy = g_ptr_array_new();
    EACH (Entity, unit, all) {
        if (recipient_commands(reader, unit) && rules->strength(unit) > 0)
            g_ptr_array_add(examples->len > 0 && g_str_has_prefix(examples->pdata[0], unit->name)
                                ? busy
                                : units,
                            unit);
    }
    g_ptr_array_sort(units, faster_first);
    g_ptr_array_extend(units, busy, NULL, NULL);
    g_autoptr(Adviser) adviser = adviser_new(view);
    add_example(examples, adviser, units, make_scouting);
    add_example(examples, adviser, units, make_plan);
    return examples;
}
