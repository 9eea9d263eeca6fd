/* duty.h - which of a queue's orders each unit obeys, on any Board.
 *
 * In each Verb.slot a unit obeys one order, given to it or to a formation above it. A new order
 * prevails over one carried from an earlier turn. Of those that are left, the one given nearest to
 * the unit prevails, and then the later. */
#pragma once
#include "engine/model/order.h"
#include "engine/model/pieces.h"

/* Where a game departs from that rule. Any field may be left out. */
typedef struct {
    /* FALSE if a carried order has finished with the unit, or never had it. */
    gboolean (*keeps)(const Order *carried, const Entity *unit);

    /* An object whose keys are the ids of the units that a carried order stays with, wherever they
     * now are in the chain of command. */
    json_t *(*bound)(const Order *carried);

    /* The slot in which an order competes, where that is not always its verb's. */
    const char *(*slot)(const Order *order, const Board *board);

    /* The unit that this one was split from, or NULL. Its orders come before a formation's. */
    const Entity *(*split_from)(const Entity *unit);

    /* TRUE for a unit that ignores orders to its formations. */
    gboolean (*is_detached)(const Entity *unit);

    /* The flag by which an order to a formation overrides earlier ones to its parts. */
    const char *overriding_flag;

    gboolean ahead_yields;  /* an order filed in an earlier turn gives way to one of this turn */
    const char *aging_slot; /* if set, carried orders give way to new ones only in this slot */
} DutyRules;

/* A `keeps` for notes that are keyed by units' ids. Empty notes keep every unit. */
gboolean duty_is_noted(const Order *carried, const Entity *unit);

typedef struct Duties Duties;

/* Indexes a queue (of Order), whose orders must outlive it. Every answer follows the chain of
 * command as it is at the time of asking. */
Duties *duties_new(const DutyRules *rules, const GPtrArray *queue);
void duties_add(Duties *duties, const Order *order);
void duties_free(Duties *duties);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Duties, duties_free)

/* The order that the unit obeys in a slot, or NULL. */
const Order *duties_order(const Duties *duties, const Entity *unit, const char *slot);

/* New lists, in the Board's order, of the units that obey an order of the queue: all that are in
 * play, and only those on the map. */
GPtrArray *duties_units(const Duties *duties, const Board *board, const Order *order);
GPtrArray *duties_troops(const Duties *duties, const Board *board, const Order *order);

/* A new list, in the Board's order, of the units in play whose ids are the object's keys. */
GPtrArray *units_noted(const Board *board, json_t *notes);
