/* remark.h - what a statement that was not understood may mean for the orders near it.
 *
 * Nothing here is understood either. Each clause is weighed by how it opens and by the classes of
 * its words, which are in words/chat.ini. It counts against its neighbours unless they show it to
 * be chat, a reason, a report, a plain label, or a faulty order to another force. */
#pragma once
#include "orders/layout/statement.h"

typedef enum {
    REMARK_HARMLESS,  /* "Sorry that these are late.", "The enemy is weak.", "Northern sector:" */
    REMARK_ORDER,     /* an order of its own: "6th Armored amuse the enemy" */
    REMARK_FORBIDS,   /* one kind of order, and no other: "Do not attack Vire." */
    REMARK_UNCLEAR,   /* no chat, though no word of it is known to restrict: "Tread softly." */
    REMARK_QUALIFIES, /* "Wait for VIII Corps first." */
    REMARK_CONTINUES, /* the order before it: "Then amuse the enemy." */
    REMARK_RETRACTS,  /* only what went before: "No, scratch that.", "Unless there are tanks." */
} RemarkKind;

typedef struct {
    RemarkKind kind;
    gboolean heads;     /* it governs the lines below it: "For discussion:" */
    gboolean plural;    /* it speaks of several orders: "All this only if it is clear." */
    gboolean restricts; /* it has a word of time, condition or negation */
    gboolean excludes;  /* and may keep a force out of its formation's order: "stay behind" */
    gboolean cancels;   /* it has a word that takes an order back */
    gboolean points;    /* it has a "that" or "it" */
    gboolean far;       /* it may mean an order that is not beside it: "PS", "the first one" */
    gboolean narrow;    /* if it names a force or a kind of order, it means no other */
    gboolean noted;     /* the umpire need not read it */
    gboolean informs;   /* it is plainly no order, though it may have the words of one */
    gboolean wishes;    /* but he should, if the mail has no order: "I want Rennes." */
    GPtrArray *kinds;   /* of Verb: the orders that it speaks of, as in "the attack" */
    GPtrArray *forces;  /* of Entity: those that it names, but for any that it only waits for */
    const Verb *verb;   /* one that it names and that has no subject, such as "bomb"; or NULL */

    const char *forbidden; /* for REMARK_FORBIDS, a key of [forbidden] */
    Hex place;             /* and the one place that it names, or HEX_NONE */
} Remark;

/* `next` is the statement after it, or NULL. `after_orders`: an order stands somewhere above it. */
Remark remark_read(Parser *parser, const Statement *statement, const Statement *next,
                   gboolean after_orders);
void remark_clear(Remark *remark);

/* TRUE if the order may be what a REMARK_FORBIDS forbids. */
gboolean remark_forbids(Parser *parser, const Remark *remark, const Order *order);
