/* remark.h - what a sentence that gave no order may mean for the orders round it.
 *
 * Nothing here is understood. Each clause is weighed by how it opens and by the classes of its
 * words, which are in words/chat.ini. It is harmless unless it has a word that limits, outside a
 * reason, a report or chat. */
#pragma once
#include "orders/layout/statement.h"

typedef enum {
    REMARK_HARMLESS,  /* "Sorry that these are late.", "The enemy is weak.", "Northern sector:" */
    REMARK_ORDER,     /* an order of its own, which bears only on its own force */
    REMARK_FORBIDS,   /* one kind of order, and no other: "Do not attack Vire." */
    REMARK_QUALIFIES, /* "Wait for VIII Corps first." */
    REMARK_RETRACTS,  /* only what went before: "No, scratch that.", "Unless there are tanks." */
} RemarkKind;

typedef struct {
    RemarkKind kind;
    gboolean chats;     /* it is plainly talk, and has no word of an order */
    gboolean informs;   /* it is a thought, an aside or a report, whatever words it has */
    gboolean heads;     /* it governs the lines below it: "For discussion:" */
    gboolean far;       /* it may mean an order that is not beside it: "PS", "all this" */
    gboolean restricts; /* it has a word of time, condition or negation */
    gboolean cancels;   /* it has a word that takes an order back */
    gboolean points;    /* it has a "that" or "it" */
    gboolean narrow;    /* if it names a force or a kind of order, it means no other */
    GPtrArray *kinds;   /* of Verb: the orders that it speaks of, as in "the attack" */
    GPtrArray *forces;  /* of Entity: those that it names, but for any that it only waits for */

    const char *forbidden; /* for REMARK_FORBIDS, a key of [forbidden] */
    Hex place;             /* and the one place that it names, or HEX_NONE */
} Remark;

/* `after_orders`: an order stands somewhere above it. */
Remark remark_read(Parser *parser, const Statement *statement, gboolean after_orders);
void remark_clear(Remark *remark);

/* TRUE if the order may be what a REMARK_FORBIDS forbids. */
gboolean remark_forbids(Parser *parser, const Remark *remark, const Order *order);
