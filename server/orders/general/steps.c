#include "orders/general/steps.h"

#include "engine/model/task_verbs.h"

enum {
    DETOUR = 2, /* hexes by which a place on the way may lengthen it */
};

typedef struct {
    const Parser *parser;
    const Grid *grid;
    GPtrArray *steps;
    const Part *part;
    const Entity *force;
    Condition *start; /* for the next step that is added */
    GString *notes;
} Steps;

gboolean
verb_is_move(const Verb *verb)
{
    return g_strcmp0(verb->slot, SLOT_MOVE) == 0 || verb_has_word(verb, "attack");
}

static Hex
goal_of(const Steps *steps, const Order *order)
{
    const Param *goal = verb_first_param(order->verb, PARAM_PLACE);
    return goal != NULL ? order_hex(order, steps->grid, goal->name) : HEX_NONE;
}

/* Where its first unit stands; and with `all`, HEX_NONE unless the others stand there too. */
static Hex
position(const Entity *force, gboolean all)
{
    g_autoptr(GPtrArray) units = board_units_under(force);
    Hex hex = units->len > 0 ? ((const Entity *)units->pdata[0])->hex : HEX_NONE;
    EACH (const Entity, unit, units)
        hex = all && unit->hex != hex ? HEX_NONE : hex;
    return hex;
}

static gboolean
is_given(const json_t *value)
{
    return value != NULL && !json_is_false(value) &&
           !(json_is_array(value) && json_array_size(value) == 0);
}

/* TRUE if `into` has a parameter for all that `from` gives, and gives it no other value. */
static gboolean
fits_into(const Order *from, const Order *into)
{
    for (const Param *param = from->verb->params; param->name != NULL; param++) {
        const json_t *value = json_object_get(from->args, param->name);
        const json_t *other = json_object_get(into->args, param->name);
        if (is_given(value) && (verb_param(into->verb, param->name) == NULL ||
                                (is_given(other) && !json_equal(value, other))))
            return FALSE;
    }
    return TRUE;
}

static void
copy_given(const Order *from, Order *into)
{
    for (const Param *param = from->verb->params; param->name != NULL; param++) {
        json_t *value = json_object_get(from->args, param->name);
        if (is_given(value))
            json_object_set(into->args, param->name, value);
    }
}

static gboolean
lies_on_the_way(const Steps *steps, Hex hex, Hex goal)
{
    Hex from = position(steps->force, FALSE);
    return from != HEX_NONE && hex != HEX_NONE && hex != goal &&
           hex_distance(steps->grid, from, hex) + hex_distance(steps->grid, hex, goal) <=
               hex_distance(steps->grid, from, goal) + DETOUR;
}

/* Folds an order into a march before it. FALSE if it is a step of its own. */
static gboolean
fold_into_march(Steps *steps, Step *march, Order *later)
{
    Order *earlier = march->order;
    Hex goal = goal_of(steps, earlier);
    Hex next = goal_of(steps, later);
    json_t *route = json_object_get(earlier->args, "via");
    const Param *place = verb_first_param(later->verb, PARAM_PLACE);
    /* "towards Rennes as far as Dol" */
    if (later->verb == earlier->verb && g_str_has_prefix(steps->part->start, "as far as") &&
        lies_on_the_way(steps, next, goal)) {
        copy_given(later, earlier);
        return TRUE;
    }
    /* "to Lisieux, crossing the Seine at Rouen" */
    const Clause *clause = steps->part->clause;
    if (later->verb == earlier->verb && route != NULL && clause->crosses && !clause->follows &&
        (clause->alongside || !steps->part->joined) && hex_distance(steps->grid, next, goal) > 1) {
        json_array_append(route, json_object_get(later->args, place->name));
        json_object_del(later->args, place->name);
        copy_given(later, earlier);
        return TRUE;
    }
    if (later->verb == earlier->verb && route != NULL && next != goal &&
        next != position(steps->force, FALSE)) {
        json_array_append(route, json_object_get(earlier->args, place->name));
        json_array_extend(route, json_object_get(later->args, "via"));
        json_object_del(later->args, "via");
        copy_given(later, earlier);
        if (strstr(steps->notes->str, "one route") == NULL)
            g_string_append(steps->notes, "I made the stages one route. ");
        return TRUE;
    }
    /* A march to a place that is to be attacked would stop short of it. */
    gboolean same = next == goal && place->required && verb_is_move(later->verb);
    if (same && g_strcmp0(later->verb->slot, SLOT_MOVE) != 0) {
        later->verb = &task_verbs[TASK_TAKE];
        json_object_clear(later->args);
        json_object_set_new(later->args, "via", json_array());
    }
    if (same && fits_into(earlier, later))
        copy_given(earlier, later);
    else if (!steps->part->clause->stops || steps->part->clause->follows ||
             !(steps->part->contrasts ? next != HEX_NONE : lies_on_the_way(steps, next, goal)))
        return FALSE;
    march->order = order_copy(later);
    order_free(earlier);
    return TRUE;
}

static gboolean
fold(Steps *steps, Step *step, Order *later)
{
    Order *earlier = step->order;
    if (step->until != NULL || steps->start != NULL)
        return FALSE;
    /* "Fall back on Vire, delaying the enemy" */
    if (steps->part->clause->alongside && later->verb == &task_verbs[TASK_DELAY] &&
        verb_has_word(earlier->verb, "fall back") && fits_into(earlier, later)) {
        copy_given(earlier, later);
        step->order = order_copy(later);
        order_free(earlier);
        return TRUE;
    }
    if (earlier->verb->implied)
        return fold_into_march(steps, step, later);
    if (steps->part->clause->follows)
        return FALSE;
    gboolean holds =
        earlier->verb == &task_verbs[TASK_DEFEND] && verb_has_word(later->verb, "hold");
    gboolean goes_on = earlier->verb == &task_verbs[TASK_BYPASS] && later->verb->implied;
    if (!(earlier->verb == later->verb || holds || goes_on) || !fits_into(later, earlier))
        return FALSE;
    copy_given(later, earlier);
    return TRUE;
}

/* Takes the order. */
static Step *
add_step(Steps *steps, Order *order)
{
    Step *last = steps->steps->len > 0 ? steps->steps->pdata[steps->steps->len - 1] : NULL;
    if (last != NULL && fold(steps, last, order)) {
        order_free(order);
        return last;
    }
    last = steps_add(steps->steps, order);
    last->start = g_steal_pointer(&steps->start);
    return last;
}

/* The order to hold a line, if that is what the clause comes to; otherwise NULL. */
static Order *
line_order(const Steps *steps, const Order *order)
{
    const Where *where = &steps->part->clause->where;
    const Verb *verb = lexicon_find(steps->parser->lexicon, "hold the line");
    if (where->kind != WHERE_LINE ||
        !(order->verb == verb || order->verb == &task_verbs[TASK_LINE] || order->verb->implied ||
          verb_has_word(order->verb, "hold") || verb_has_word(order->verb, "fall back")))
        return NULL;
    Order *line =
        order_new(where->count > 2 ? &task_verbs[TASK_LINE] : verb, order->side, order->subject);
    for (guint i = 0; i < where->count; i++) {
        json_t *hex = json_string(hex_name(steps->grid, where->hexes[i]).text);
        if (i == 0 || i + 1 == where->count)
            json_object_set_new(line->args, i == 0 ? "from" : "to", hex);
        else
            json_array_append_new(json_object_get(line->args, "via"), hex);
    }
    return line;
}

Step *
steps_add_part(const Parser *parser, GPtrArray *list, const Part *part, const Entity *force,
               Condition *start, GString *notes)
{
    Steps steps = {parser, parser->view->board->grid, list, part, force, start, notes};
    g_autoptr(Order) order = clause_order(parser, part->clause, force);
    const Verb *march = lexicon_find(parser->lexicon, "march");
    Step *last = NULL;
    if (part->clause->where.steps > 0 && part->clause->subjects->len > 1) {
        Hex own = where_hex_for(&part->clause->where, force);
        json_object_set_new(order->args, verb_first_param(order->verb, PARAM_PLACE)->name,
                            json_string(hex_name(steps.grid, own).text));
    }
    for (size_t i = 0; march != NULL && i < json_array_size(part->clause->way); i++) {
        json_t *hex = json_array_get(part->clause->way, i);
        const Entity *friend = verb_param(order->verb, "force") != NULL
                                   ? order_entity(order, force->board, "force")
                                   : NULL;
        Hex site = hex_parse(steps.grid, json_string_value(hex));
        if ((list->len == 0 && site == position(force, TRUE)) ||
            (friend != NULL && site == position(friend, FALSE)))
            continue;
        Order *stage = order_new(march, order->side, order->subject);
        json_object_set(stage->args, verb_first_param(march, PARAM_PLACE)->name, hex);
        last = add_step(&steps, stage);
    }
    /* To join a friend at a place where he is not yet, it is enough to go there. */
    if (last != NULL && order->verb == &task_verbs[TASK_REINFORCE])
        return last;
    /* The game's own word for a task must be its own order, or it would not read back. */
    const Verb *own = lexicon_find(parser->lexicon, "defend");
    if (order->verb == &task_verbs[TASK_DEFEND] && verb_has_word(own, "hold") &&
        fits_into(order, &(Order){.verb = own}))
        order->verb = own;
    Order *line = line_order(&steps, order);
    return add_step(&steps, line != NULL ? line : g_steal_pointer(&order));
}
