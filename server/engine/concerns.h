/* concerns.h - numbered things, such as events or orders, indexed by the entities that they are
 * about, so that one general's can be found without going through his whole side's. */
#pragma once
#include "engine/board.h"

typedef struct Concerns Concerns;

Concerns *concerns_new(void);
void concerns_free(Concerns *concerns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Concerns, concerns_free)

/* An item may be about several entities. NULL stands for everyone. */
void concerns_add(Concerns *concerns, guint item, const Entity *entity);

/* A new GArray of guint, rising: the items about everyone, about any entity that answers to one of
 * the command's (of Entity), or about one that any of those is under. */
GArray *concerns_find(const Concerns *concerns, const GPtrArray *command);
