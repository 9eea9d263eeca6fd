/* deeds.h - a frame as the game's own orders or tasks, for one force. */
#pragma once
#include "orders/natural/frames.h"

/* Where the force stands in its plan. */
typedef struct {
    Parser *parser;
    const Entity *force; /* NULL for an order to the side as a whole */
    Hex from;            /* where earlier steps leave it; HEX_NONE if there are none */
    Span words;          /* the goal of the last of them, and its hex */
    Hex goal;
} Course;

/* A new list of Order: the frame's own, after any marches that must come first. It is empty if the
 * frame adds nothing, or its sentence has been given a fault. `verb` may be NULL, or force the
 * choice. Odds that the order has no parameter for are left in *odds. */
GPtrArray *deeds_orders(Course *course, const Frame *frame, const Verb *verb, int *odds);

/* The hex that some words mean, or HEX_NONE. */
Hex deeds_hex(const Course *course, Span words);

/* The first place among its parameters, or HEX_NONE. */
Hex deeds_goal(const Parser *parser, const Order *order);

/* TRUE if its orders take the force's turn, and do not just stand beside its march. */
gboolean deeds_is_move(const Parser *parser, const Verb *verb);
