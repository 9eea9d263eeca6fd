#include "engine/model/duty.h"

#include "engine/model/plan.h"

struct Duties {
    const DutyRules *rules;
    GHashTable *by_id; /* a GPtrArray of the orders given to an entity, or bound to a unit */
};

gboolean
duty_is_noted(const Order *carried, const Entity *unit)
{
    return json_object_size(carried->progress) == 0 ||
           json_object_get(carried->progress, unit->id) != NULL;
}

static gboolean
is_bound(const DutyRules *rules, const Order *order)
{
    return order->progress != NULL && order->plan == NULL && order->troops == NULL &&
           rules->bound != NULL;
}

static void
file_under(Duties *duties, const char *id, const Order *order)
{
    if (!g_hash_table_contains(duties->by_id, id))
        g_hash_table_insert(duties->by_id, (gpointer)id, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(duties->by_id, id), (gpointer)order);
}

void
duties_add(Duties *duties, const Order *order)
{
    if (order->troops != NULL) {
        GHashTableIter each;
        g_hash_table_iter_init(&each, order->troops);
        for (gpointer id; g_hash_table_iter_next(&each, &id, NULL);)
            file_under(duties, id, order);
    } else if (is_bound(duties->rules, order)) {
        const char *id = NULL;
        json_t *note = NULL;
        json_object_foreach (duties->rules->bound(order), id, note)
            file_under(duties, id, order);
    } else if (order->subject != NULL) {
        file_under(duties, order->subject, order);
    }
}

Duties *
duties_new(const DutyRules *rules, const GPtrArray *queue)
{
    Duties *duties = g_new(Duties, 1);
    *duties = (Duties){rules, g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                    (GDestroyNotify)g_ptr_array_unref)};
    EACH (const Order, order, queue)
        duties_add(duties, order);
    return duties;
}

void
duties_free(Duties *duties)
{
    g_hash_table_unref(duties->by_id);
    g_free(duties);
}

static const char *
slot_of(const DutyRules *rules, const Order *order, const Board *board)
{
    return rules->slot != NULL && order->plan == NULL ? rules->slot(order, board)
                                                      : order_slot(order);
}

/* The lower prevails. */
static int
age(const DutyRules *rules, const Order *order)
{
    if (rules->aging_slot != NULL && g_strcmp0(order_slot(order), rules->aging_slot) != 0)
        return 0;
    return order->progress != NULL ? 2 : order->ahead && rules->ahead_yields;
}

/* An order that is only being checked has no id yet, and counts as the last. */
static gboolean
came_after(const Order *a, const Order *b)
{
    return b->id != 0 && (a->id == 0 || a->id > b->id);
}

/* `rival` is given no nearer to the unit than `best` is. */
static gboolean
prevails(const DutyRules *rules, const Order *rival, const Order *best)
{
    /* An idle order leaves its troops to any other that their plan has given and not withdrawn. */
    if (rival->troops != NULL && best->troops != NULL)
        return !rival->idle || best->idle;
    if (rival->troops != NULL || best->troops != NULL)
        return rival->troops != NULL;
    if (age(rules, rival) != age(rules, best))
        return age(rules, rival) < age(rules, best);
    gboolean as_near = is_bound(rules, rival) || g_strcmp0(rival->subject, best->subject) == 0;
    gboolean overrides =
        rules->overriding_flag != NULL && order_flag(rival, rules->overriding_flag);
    return (as_near || overrides) && came_after(rival, best);
}

static gboolean
reaches(const DutyRules *rules, const Order *order, const Entity *unit)
{
    if (order->plan != NULL)
        return plan_has_unit(order, unit);
    if (order->troops != NULL)
        return !order->idle || g_strcmp0(order->verb->slot, SLOT_MOVE) == 0;
    return order->progress == NULL || rules->keeps == NULL || rules->keeps(order, unit);
}

/* Whichever prevails of `best`, which may be NULL, and the orders given to `level`. */
static const Order *
best_with(const Duties *duties, const Entity *level, const Entity *unit, const char *slot,
          const Order *best)
{
    const DutyRules *rules = duties->rules;
    const GPtrArray *orders = level != NULL ? g_hash_table_lookup(duties->by_id, level->id) : NULL;
    EACH (const Order, order, orders) {
        if (g_strcmp0(slot_of(rules, order, unit->board), slot) == 0 &&
            reaches(rules, order, unit) && (best == NULL || prevails(rules, order, best)))
            best = order;
    }
    return best;
}

const Order *
duties_order(const Duties *duties, const Entity *unit, const char *slot)
{
    const DutyRules *rules = duties->rules;
    const Order *best = best_with(duties, unit, unit, slot, NULL);
    if (rules->is_detached != NULL && rules->is_detached(unit))
        return best;
    if (rules->split_from != NULL)
        best = best_with(duties, rules->split_from(unit), unit, slot, best);
    for (const Entity *above = unit->parent; above != NULL; above = above->parent)
        best = best_with(duties, above, unit, slot, best);
    return best;
}

static gint
compare_serials(gconstpointer a, gconstpointer b)
{
    return (gint)(*(const Entity *const *)a)->serial - (gint)(*(const Entity *const *)b)->serial;
}

GPtrArray *
units_noted(const Board *board, json_t *notes)
{
    GPtrArray *units = g_ptr_array_new();
    const char *id = NULL;
    json_t *note = NULL;
    json_object_foreach (notes, id, note) {
        Entity *unit = board_find(board, id);
        if (unit != NULL && unit->presence == PRESENCE_ACTIVE)
            g_ptr_array_add(units, unit);
    }
    /* Storage need not keep the order of an object's keys. */
    g_ptr_array_sort(units, compare_serials);
    return units;
}

/* A new list that has at least all those in play whom the order could reach. */
static GPtrArray *
candidates(const DutyRules *rules, const Board *board, const Order *order)
{
    if (is_bound(rules, order))
        return units_noted(board, rules->bound(order));
    const Entity *subject = board_find(board, order->subject);
    if (subject == NULL)
        return g_ptr_array_new();
    return board_units_under(rules->split_from != NULL ? subject->owner : subject);
}

GPtrArray *
duties_units(const Duties *duties, const Board *board, const Order *order)
{
    const char *slot = slot_of(duties->rules, order, board);
    g_autoptr(GPtrArray) reached = candidates(duties->rules, board, order);
    GPtrArray *units = g_ptr_array_new();
    EACH (Entity, unit, reached) {
        /* A unit may have changed sides since the order was given. */
        if (g_str_equal(unit->owner->id, order->side) && duties_order(duties, unit, slot) == order)
            g_ptr_array_add(units, unit);
    }
    return units;
}

GPtrArray *
duties_troops(const Duties *duties, const Board *board, const Order *order)
{
    g_autoptr(GPtrArray) units = duties_units(duties, board, order);
    return pieces_where(units, piece_is_on_map);
}
