/* state.h - how far a plan has got. It is stored as Order.plan_state, which its side may see. */
#pragma once
#include "engine/model/plan.h"

typedef enum {
    PLAN_WAITING, /* for its step's start, or for troops that are yet to arrive */
    PLAN_UNDER_WAY,
    PLAN_IN_POSITION, /* its step is one that lasts, and the troops are in place */
    PLAN_STUCK,
    PLAN_WATCHING, /* its steps are done, but a contingency still stands */
    PLAN_DONE,
} PlanStatus;
extern const char *const plan_status_names[]; /* by PlanStatus, NULL-terminated */

/* What became of the order last made for the step. */
typedef enum {
    STEP_UNTRIED,
    STEP_GOES_ON,
    STEP_ENDED, /* the rules have finished with it: a march arrived, or an attack was made */
    STEP_FAILED,
    STEP_BEATEN, /* a defeat has ended it, so it is not tried again unless it has an `until` */
} StepResult;

/* A place in a plan. */
typedef struct {
    int contingency; /* counted from 1; 0 for the plan's own steps */
    gboolean otherwise;
    int step; /* counted from 0; past the last when they are all done */
} Cursor;

typedef struct {
    PlanStatus status;
    char *why; /* it is stuck: a sentence */
    Cursor at;
    Cursor resume; /* where it goes on after a contingency that resumes */
    int since;     /* the turn from which the step has waited, or has run */
    gboolean begun;
    StepResult result;
    char *refusal;  /* why the rules would not take the orders last made for the step, or NULL */
    int stalled;    /* the turns running in which it has had orders to move, and nobody has moved */
    Order *carried; /* the step's order, as the rules carried it over; may be NULL */
    int spent;      /* a bit for each contingency that has fired, and is not yet armed again */
    int decided;    /* a bit for each whose `otherwise` has been taken */
    gboolean signalled;

    /* Numbers by name, for the two calls below: kept while the plan stands, or the step lasts. */
    GHashTable *facts;
    GHashTable *step_facts;
} PlanState;

/* That of an order with a plan. Whatever is malformed is read as it is at the start. */
PlanState *plan_state_read(const Ruleset *rules, const Order *order);
json_t *plan_state_to_json(const PlanState *state);
void plan_state_free(PlanState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanState, plan_state_free)

/* The list of steps that the cursor is in, and the step that it is at, or NULL. */
const GPtrArray *plan_steps_at(const Plan *plan, Cursor at);
const Step *plan_step_at(const Plan *plan, Cursor at);

/* A step's place in plan_all_steps(), counted from 1; 0 for NULL. */
int plan_step_number(const Plan *plan, const Step *step);

/* A new list of the steps (of Step) that lie ahead unless a contingency fires, the present first.
 */
GPtrArray *plan_steps_ahead(const Plan *plan, const PlanState *state);

/* A new list of the hexes that a step sends its troops to, in order. */
GArray *step_route(const Step *step, const Board *board);

/* The name of a fact about the step at that place. */
char *step_fact_name(const char *kind, Cursor at);

/* A fact that was never set is 0. */
int fact_get(GHashTable *facts, const char *name_format, ...) G_GNUC_PRINTF(2, 3);
void fact_set(GHashTable *facts, int value, const char *name_format, ...) G_GNUC_PRINTF(3, 4);
