/* forces.h - forces, their leaders and the calendar, on the truth or on a side's beliefs.
 * Functions that return a list (of Entity) make a new one. */
#pragma once
#include "engine/order.h"
#include "rules/marlborough/tables.h"
#include "rules/marlborough/vocabulary.h"

typedef struct {
    int year;
    int month;
    gboolean late; /* the month's second half */
} MarlDate;

MarlDate marl_date(const Board *board, int turn);
gboolean marl_is_winter(const Board *board, int turn);

static inline int
marl_verb(const Order *order)
{
    return (int)(order->verb - marl_verbs);
}

static inline gboolean
marl_is_train(const Entity *unit)
{
    return entity_get(unit, ML_ARM) == MARL_TRAIN;
}

static inline gboolean
marl_in_play(const Entity *unit)
{
    return unit != NULL && unit->kind == ENTITY_UNIT && unit->presence == PRESENCE_ACTIVE &&
           unit->hex != HEX_NONE;
}

static inline void
marl_add(Entity *entity, int attribute, int change)
{
    entity_set(entity, attribute, entity_get(entity, attribute) + change);
}

Entity *marl_enemy(const Entity *side);

/* A side's units or contacts in a hex, trains included; and whether any of them is no train. */
GPtrArray *marl_stack(const Entity *side, Hex hex);
gboolean marl_has_troops(const Entity *side, Hex hex);

/* The unit in its hex that it marches with, or NULL. */
Entity *marl_chief(const Entity *unit);

/* The unit, and then those that march with it. */
GPtrArray *marl_force(Entity *unit);

/* A contact too small to show a strength counts as a small detachment. */
int marl_strength(const GPtrArray *force);
gboolean marl_any(const GPtrArray *force, int attribute);

/* The unit with the best leader, or NULL if there are only trains. */
Entity *marl_commander(const GPtrArray *force);

/* The most that two dice may show for the force to act. Trains alone always do. */
int marl_activation(const GPtrArray *force);
int marl_allowance(const GPtrArray *force, int turn);

/* An event's "unit" and "hex". */
json_t *marl_args(const Entity *unit, Hex hex);
