/* forts.h - a place's forts. They are kept as text that a scenario gives, a report shows and the
 * umpire may set: "old, modern N NE SE" is one that covers every side and one that covers three. */
#pragma once
#include "rules/west1914/pieces.h"

enum {
    MAX_FORTS = 12,
};

typedef struct {
    int grade;
    unsigned sides; /* a bit for each Direction */
} Fort;

typedef struct {
    int count;
    Fort list[MAX_FORTS];
} Forts;

/* FALSE if any part of the text, which may be NULL, is no fort. The rest is still read. */
gboolean west_forts_parse(const char *text, Forts *forts);

/* Those in the hex that are not this side's. */
Forts west_forts_against(const Entity *side, Hex hex);

/* The index of the weakest of them that covers the side towards a touching hex, or -1. */
int west_fort_covering(const Entity *side, Hex hex, Hex from);

/* Removes the forts whose bits are set. */
void west_forts_remove(Entity *place, unsigned which);

/* TRUE if an enemy unit or fort keeps the side from stepping between touching hexes. */
gboolean west_barred(const Entity *side, Hex from, Hex to);

/* The least roll by which the unit destroys the fort; WEST_NEVER if it cannot. */
int west_needs(const Entity *unit, Fort fort);

/* The fort that a unit fires at: the one of that number if it is not 0, or else the weakest that
 * it can hurt, among those not `taken` (a bit for each) if there are any. -1 for none. */
int west_aim(const Entity *unit, Hex hex, int number, unsigned taken);
