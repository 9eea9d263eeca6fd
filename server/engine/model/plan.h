/* plan.h - an order of more than one plain step: steps in sequence, and contingencies.
 *
 * The engine runs it (engine/plan/), and hands the ruleset only that game's own verbs. A plan has
 * one force, the subject of its Order and of all its steps. */
#pragma once
#include "engine/model/condition.h"

enum {
    PLAN_MAX_STEPS = 16, /* those of its contingencies included */
    PLAN_MAX_CONTINGENCIES = 6,
};

/* It owns its fields. */
typedef struct {
    Order *order;     /* one of the game's verbs, or a task; it has no plan of its own */
    Condition *start; /* it waits for this; may be NULL */
    Condition *until; /* it goes on until this; may be NULL */
} Step;

/* When the condition comes true, the force leaves what it is doing for `steps`. Of several that
 * come true together, the last prevails.
 *
 * One with `otherwise` is a decision, taken when the plan's own steps are finished or stopped, or
 * as soon as the place in question is the one that the force is making for. */
typedef struct {
    Condition *when;
    GPtrArray *steps;     /* of Step; at least one */
    GPtrArray *otherwise; /* of Step; may be empty */
    gboolean resumes;     /* the force then takes up its steps again, and this can fire again */
} Contingency;

/* Once it is an Order's, it is shared and must not change. */
struct Plan {
    GPtrArray *steps;         /* of Step; empty if the force only stands by */
    GPtrArray *contingencies; /* of Contingency */
    GPtrArray *less;          /* the ids of units or formations that it leaves out */
};

Plan *plan_new(void);
Plan *plan_ref(Plan *plan);
void plan_unref(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_unref)

/* Each takes its last argument, and returns the new item, borrowed. */
Step *steps_add(GPtrArray *steps, Order *order);
Contingency *plan_add_contingency(Plan *plan, Condition *when);

/* A new plan that may be changed: a copy of the order's, or the order as a plan of one step. */
Plan *order_to_plan(const Order *order);

/* Takes the plan, and gives the order the verb and parameters of its first step. If that is all
 * there is to it, and the verb is the game's own, the order is left with no plan. */
void order_set_plan(Order *order, Plan *plan);

/* New lists, which own nothing, of all its steps (of Step) and simple tests (of Condition). */
GPtrArray *plan_all_steps(const Plan *plan);
GPtrArray *plan_all_tests(const Plan *plan);

/* FALSE if the order's plan leaves out a unit of its force, or has given it up to another order. */
gboolean plan_has_unit(const Order *order, const Entity *unit);

/* Refuses a plan that is past a limit above. */
gboolean plan_check_limits(const Plan *plan, GError **error);

/* In words that the parser reads as the same, without the force's name. */
char *step_describe(const Step *step, const Board *board);
char *contingency_describe(const Contingency *contingency, const Board *board);

/* The force of an order with a plan: "VII Corps less 1st Infantry Division". */
char *plan_describe_force(const Order *order, const Board *board);

/* For order.c: the whole order in words; and adding "then", "start", "until", "if" and "less" to
 * the JSON of its first step, for outside programs. */
char *plan_describe(const Order *order, const Board *board);
void plan_add_public_json(const Plan *plan, const Board *board, json_t *json);

/* For storage. Reading gives NULL if it is malformed. */
json_t *plan_to_json(const Plan *plan);
Plan *plan_from_json(const Ruleset *rules, const Order *order, const json_t *json);
