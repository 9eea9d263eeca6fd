/* foresight.h - what can be known of a march before its turn comes: whether it is allowed, and
 * its likely route. Both depend only on the morning's View, so a job works them out for each batch
 * of orders while the batch before it is run. */
#pragma once
#include "rules/normandy/world/day.h"

typedef struct {
    gboolean allowed; /* FALSE if that is not known */
    Way way;          /* its route is NULL if there is none to hand */
} Foreseen;

typedef struct Foresight Foresight;

Foresight *foresight_new(Day *day);
void foresight_free(Foresight *foresight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Foresight, foresight_free)

/* For each of the turn's orders in turn. Borrowed until the next call. */
const Foreseen *foresight_next(Foresight *foresight);
