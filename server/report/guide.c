#include "report/guide.h"

#include "engine/model/pieces.h"
#include "engine/model/plan.h"
#include "engine/model/plan_rules.h"
#include "engine/model/task_verbs.h"
#include "engine/plan/adviser.h"
#include "report/describe.h"

enum {
    AIM_LENGTH = 160, /* in bytes: three lines of a phone's screen */
    FIRST_EXAMPLES = 3,
};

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

static GPtrArray *
examples_for(const View *view, const Recipient *reader)
{
    GPtrArray *examples = g_ptr_array_new_with_free_func(g_free);
    add_game_examples(examples, view, reader);
    const PlanRules *rules = view->board->rules->plans;
    if (rules == NULL)
        return examples;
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

/* The length of as many whole sentences as make a short aim, and at least one. */
static size_t
measure_aim(const char *aims)
{
    if (strlen(aims) <= AIM_LENGTH)
        return strlen(aims);
    size_t length = 0;
    for (size_t i = 0; aims[i] != '\0' && (length == 0 || i < AIM_LENGTH); i++) {
        if (strchr(".!?", aims[i]) != NULL && g_ascii_isspace(aims[i + 1]))
            length = i + 1;
    }
    return length > 0 ? length : strlen(aims);
}

static void
add_primer(json_t *context, const View *view)
{
    const Ruleset *rules = view->board->rules;
    g_autoptr(GString) aim = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    if (rules->view != NULL && rules->view->primer != NULL)
        rules->view->primer(view, aim, text);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text->str), "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        describe_append(context, "key_rules", json_string(*line));

    int briefing = ruleset_attribute(rules, ENTITY_SIDE, "briefing");
    const char *aims = briefing >= 0 && view_knows(view, view->side, briefing)
                           ? entity_text(view->side, briefing)
                           : NULL;
    if (aims != NULL) {
        size_t length = measure_aim(aims);
        g_string_truncate(g_string_assign(aim, aims), length);
        describe_put(context, "aims", g_strdup(aims));
        describe_put(context, "background", g_strchug(g_strdup(aims + length)));
    }
    describe_put(context, "aim", g_strdup(aim->str));
}

static void
add_verb(json_t *context, const char *list, const Verb *verb)
{
    g_autofree char *usage = describe_usage(verb);
    describe_append(context, list, json_pack("{s:s, s:s?}", "usage", usage, "help", verb->help));
}

/* A task is left out where the game has a move of its own by that name. */
static void
add_verbs(json_t *context, const Ruleset *rules, const Recipient *reader)
{
    for (const Verb *verb = rules->verbs; verb < rules->verbs + rules->verb_count; verb++) {
        if (verb->subject != SUBJECT_CHIEF || recipient_is_chief(reader))
            add_verb(context, "verbs", verb);
    }
    for (const Verb *task = task_verbs; rules->plans != NULL && task < task_verbs + TASKS; task++) {
        gboolean hidden = task->role != VERB_TASK;
        for (const Verb *verb = rules->verbs; verb < rules->verbs + rules->verb_count; verb++)
            hidden |= strcmp(verb->name, task->name) == 0 && g_strcmp0(verb->slot, SLOT_MOVE) == 0;
        if (!hidden)
            add_verb(context, "tasks", task);
    }
}

void
guide_describe(json_t *context, const View *view, const Recipient *reader)
{
    add_verbs(context, view->board->rules, reader);
    if (view->side == NULL)
        return;
    add_primer(context, view);
    g_autoptr(GPtrArray) examples = examples_for(view, reader);
    EACH (const char, example, examples) {
        describe_append(context, "examples", json_string(example));
        if (example_index < FIRST_EXAMPLES)
            describe_append(context, "first_examples", json_string(example));
    }
}
