/* seating.h - the seats that a scenario proposes to its players, the most needed first.
 *
 * A side's first seat is its commander-in-chief's, so every unit, present or to come, has an owner.
 * The scenario's own "seats" lead; then commands are split off as evenly as the formations allow.
 * The seats for N players are the first N of those for any more. */
#pragma once
#include "engine/board.h"

enum {
    SEATING_MAX = 200,
};

typedef struct {
    char *name;
    const Entity *side;
    GPtrArray *command; /* of Entity; empty for the commander-in-chief */
    int units;          /* in the field, less those of the seats below him */
    int arrivals;       /* likewise, yet to come */
} Chair;

/* A new list of the seats (of Chair) in a scenario's "seats", which may be absent. Records faults.
 */
GPtrArray *seating_read(const Board *board, Field seats);

/* Cuts or extends such a list to that many, or to as many as would each have troops, and counts. */
void seating_fit(GPtrArray *chairs, const Board *board, guint players);
