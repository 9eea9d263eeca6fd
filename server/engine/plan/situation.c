#include "engine/plan/situation.h"

#include "engine/model/value.h"

/* A division that was split from the plan's corps still obeys it. */
static gboolean
is_ordered(const Entity *unit, const Entity *subject)
{
    const DutyRules *duty = unit->board->rules->plans->duty;
    if (unit == subject ||
        (duty != NULL && duty->split_from != NULL && duty->split_from(unit) == subject))
        return TRUE;
    return entity_is_under(unit, subject) &&
           (duty == NULL || duty->is_detached == NULL || !duty->is_detached(unit));
}

GPtrArray *
situation_find_troops(const View *view, const Order *order)
{
    GPtrArray *troops = g_ptr_array_new();
    const DutyRules *duty = view->board->rules->plans->duty;
    const Entity *subject = board_find(view->board, order->subject);
    if (subject == NULL || subject->owner == NULL || !g_str_equal(subject->owner->id, order->side))
        return troops;
    g_autoptr(GPtrArray) units =
        board_units_under(duty != NULL && duty->split_from != NULL ? subject->owner : subject);
    EACH (Entity, unit, units) {
        if (piece_is_on_map(unit) && is_ordered(unit, subject) && plan_has_unit(order, unit))
            g_ptr_array_add(troops, unit);
    }
    return troops;
}

GPtrArray *
situation_force(const Situation *now, const char *id)
{
    if (id == NULL)
        return pieces_copy(now->troops);
    const Entity *force = board_find(now->view->board, id);
    g_autoptr(GPtrArray) units = force != NULL ? board_units_under(force) : NULL;
    return pieces_where(units, piece_is_on_map);
}

Hex
situation_main_body(const Situation *now, const GPtrArray *units)
{
    Hex best = HEX_NONE;
    gint64 least = G_MAXINT64;
    g_autoptr(GPtrArray) stacks = pieces_by_hex(units);
    EACH (const GPtrArray, stack, stacks) {
        gint64 spread = 0;
        EACH (const Entity, unit, units)
            spread += (now->rules->strength(unit) + (gint64)1) *
                      hex_distance(now->view->board->grid, unit->hex, pieces_hex(stack));
        best = spread < least ? pieces_hex(stack) : best;
        least = MIN(least, spread);
    }
    return best;
}

gint64
situation_strength(const Situation *now, const GPtrArray *pieces)
{
    gint64 strength = 0;
    EACH (const Entity, piece, pieces)
        strength += now->rules->strength(piece);
    return strength;
}

GPtrArray *
situation_enemies(const Situation *now, Hex hex, int range, gboolean fresh)
{
    const View *view = now->view;
    GPtrArray *enemies = g_ptr_array_new();
    EACH (Entity, contact, hex != HEX_NONE ? board_all(view->board, ENTITY_CONTACT) : NULL) {
        if (piece_is_on_map(contact) &&
            hex_distance(view->board->grid, contact->hex, hex) <= range &&
            (!fresh || contact->sighting.seen >= view->calendar.played) &&
            (contact->owner == NULL || !sides_are_friends(contact->owner, view->side)))
            g_ptr_array_add(enemies, contact);
    }
    return enemies;
}

gboolean
situation_sees(const Situation *now, Hex hex)
{
    const View *view = now->view;
    return view->board->scenario_data->fog == FOG_OPEN || hexes_have(view->scouted, hex) ||
           piece_in(view->board, view->side, hex);
}

GArray *
situation_rehearse(const Situation *now, const Order *order, const GPtrArray *units)
{
    g_autoptr(View) trial = view_copy_position(now->view);
    g_autoptr(GPtrArray) copies = pieces_on(trial->board, units);
    json_auto_t *notes = NULL;
    now->rules->rehearse(trial, order, copies, &notes);
    GArray *ends = hexes_new();
    EACH (const Entity, copy, copies)
        g_array_append_val(ends, copy->hex);
    return ends;
}

void
situation_tell(const Situation *now, EngineEvent type, json_t *args)
{
    const Order *order = now->order;
    g_autofree char *name = board_describe_force(now->view->board, order->subject);
    args = args != NULL ? args : json_object();
    json_object_set_new(args, "unit", json_string(name != NULL ? name : "The staff"));
    Event *event = events_add(now->events, &engine_events[type], order->side, args);
    event->order = order->id;
    EACH (const Entity, unit, now->troops)
        event_about(event, unit->id);
    if (now->troops->len == 0 && order->subject != NULL)
        event_about(event, order->subject);
}

Order *
situation_order(const Situation *now, GPtrArray *orders, const Verb *verb, const GPtrArray *units,
                Hex to)
{
    const Order *plan = now->order;
    if (units->len == 0 && plan->subject != NULL)
        return NULL;
    const Entity *alone = units->len == 1 && now->troops->len > 1 ? units->pdata[0] : NULL;
    Order *order = order_new(verb, plan->side, alone != NULL ? alone->id : plan->subject);
    order->id = plan->id;
    order->author = g_strdup(plan->author);
    order->text = g_strdup(plan->text);
    order->turn = situation_turn(now);
    order->troops = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const Entity, unit, units)
        g_hash_table_add(order->troops, g_strdup(unit->id));
    if (to != HEX_NONE)
        json_object_set_new(order->args, "to", hex_to_json(now->view->board->grid, to));
    g_ptr_array_add(orders, order);
    return order;
}
