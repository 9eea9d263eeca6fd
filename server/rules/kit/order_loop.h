/* order_loop.h - running a turn's orders, one at a time in the order of the queue.
 *
 * A ruleset makes a pass over the queue for each phase of its turn. The loop picks the orders,
 * finds each one's subject and ties events to it. The ruleset's hook carries out that one order and
 * says how it went. The loop then carries the order over, or has its side told why it lapsed.
 *
 * Turn is opaque here, so a forecast can run the same passes on a copy of a View's Board. */
#pragma once
#include "engine/fog/view.h"
#include "engine/model/duty.h"

/* Declares a ruleset's verbs, and verb_of(), which gives an order's index among them. */
#define DECLARE_VERBS(Key, verbs, count)                                                           \
    extern const Verb verbs[count];                                                                \
    static inline Key verb_of(const Order *order)                                                  \
    {                                                                                              \
        return (Key)(order->verb - (verbs));                                                       \
    }

typedef enum {
    ORDER_DONE,      /* it ends, with nothing left to do but any battle that it has joined */
    ORDER_UNDER_WAY, /* it is carried over to the next turn */
    ORDER_BLOCKED,   /* nothing could be done yet; it too is carried over */
    ORDER_FAILED,    /* it ends undone */
} OrderState;

/* The loop frees the parts, each of which may be NULL. */
typedef struct {
    OrderState state;
    json_t *notes;  /* for turn_carry(); without any, the order keeps those that it has */
    char *why;      /* it failed, for the Lapse hook; NULL if there is nothing more to tell */
    Order *amended; /* what the rules made of the order, to be carried or to lapse in its place */
    gboolean deferred; /* a later part of this turn takes it up, so it is not carried over now */
} Outcome;

#define OUTCOME_DONE ((Outcome){.state = ORDER_DONE})
#define OUTCOME_UNDER_WAY(json) ((Outcome){.state = ORDER_UNDER_WAY, .notes = (json)})
#define OUTCOME_DEFERRED ((Outcome){.state = ORDER_UNDER_WAY, .deferred = TRUE})
#define OUTCOME_BLOCKED(json) ((Outcome){.state = ORDER_BLOCKED, .notes = (json)})
#define OUTCOME_FAILED(text) ((Outcome){.state = ORDER_FAILED, .why = g_strdup(text)})

/* Carries out one order. `game` is the Pass's. The subject of an order to a whole side is the side.
 * It may be off the map, or gone. */
typedef Outcome (*CarryOut)(gpointer game, const Order *order, Entity *subject);

/* Tells the side, by the game's own event, why the order being run has failed. */
typedef void (*Lapse)(gpointer game, const Entity *subject, const char *why);

/* One pass over the orders. `lapse` is needed only if an Outcome may say `why`, and the fields
 * after `game` may be left out. */
typedef struct {
    CarryOut carry_out;
    Lapse lapse;
    gpointer game;

    const GPtrArray *orders; /* of Order: in place of the queue */
    const Entity *side;      /* only this side's */
    const char *slot;        /* only those of this Verb.slot */
    gboolean (*takes)(gpointer game, const Order *order);

    /* Plans may think again before and after each of their moves, and add orders to the queue; see
     * engine/turn/plans.h. Set it on the one pass over the queue that runs moves. */
    gboolean reacts;
    gboolean to_the_end; /* it goes on even after play has stopped for the umpire */
} Pass;

typedef struct {
    Turn *turn; /* NULL in a forecast, where nothing is carried over */
    Board *board;
    const GPtrArray *orders; /* of Order */
    Duties *duties;          /* NULL if the game has no DutyRules */
    GHashTable *views;       /* by side */
} OrderLoop;

/* `rules` may be NULL if no order reaches further than its subject. */
OrderLoop *order_loop_new(Turn *turn, const DutyRules *rules);
OrderLoop *order_loop_for_forecast(Board *board, const GPtrArray *orders, const DutyRules *rules);
void order_loop_free(OrderLoop *loop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrderLoop, order_loop_free)

void order_loop_run(const OrderLoop *loop, Pass pass);

/* For a CarryOut in a game whose units act singly: calls pass.carry_out with each of the order's
 * duties_troops() as the subject, and pass.lapse for each that fails. The order goes on with the
 * units that gave notes, which it keeps by their ids, as duty_is_noted() expects. A new order that
 * no unit obeys fails. */
Outcome order_loop_each_unit(const OrderLoop *loop, const Order *order, Pass pass);

/* Takes the side's View as it is now, for the calls below. The loop owns it. */
View *order_loop_look(OrderLoop *loop, const Entity *side);

/* The View by which a unit or formation of that side chooses its way: its general's own, where he
 * has one, and otherwise (or with NULL for `force`) the side's. NULL if the side has not looked. */
const View *order_loop_view(const OrderLoop *loop, const Entity *side, const Entity *force);
