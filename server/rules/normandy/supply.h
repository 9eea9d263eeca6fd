/* supply.h - sources and lines of supply, over any Ground.
 *
 * A line runs to a depot or fortress where it can. Ports and airfields, which feed only so many,
 * are kept for the forces that cannot reach one, which feeds the most and starves nobody who would
 * be fed by taking the nearest source first. */
#pragma once
#include "rules/normandy/route.h"

typedef struct Supply Supply;

/* The Ground must outlive it. */
Supply *supply_new(const Ground *ground);
void supply_free(Supply *supply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supply, supply_free)

/* A GArray of Hex from the hex to its source; NULL if it has no line. */
GArray *supply_line(const Supply *supply, Hex hex);

/* The same, sooner where only one line is wanted. */
GArray *supply_line_alone(const Ground *ground, Hex hex);

/* TRUE if there is such a line. */
gboolean supply_reaches(const Supply *supply, Hex hex);

/* The same, but to the nearest friendly fortress if one can be reached. */
GArray *supply_refuge(const Supply *supply, Hex hex);

/* A new list of those of the side's forces that have a line, and for which no source has room. */
GPtrArray *supply_starved(const Supply *supply);

/* The side's depots and fortresses that the enemy has not taken, as a GArray of Hex. */
GArray *supply_bases(const Ground *ground);
