/* deploy.h - where and how a unit may start. The set-up round and its forecasts share it. */
#pragma once
#include "rules/stprivat/ground.h"

/* TRUE if the hex is ground on which it may start, whoever stands there. */
gboolean privat_may_deploy(const Entity *unit, Hex hex);

/* TRUE if it may start in that formation. */
gboolean privat_may_start_as(const Entity *unit, int form);

/* TRUE if it may start facing that way. The French may turn one side from their listed facing. */
gboolean privat_may_start_facing(const Entity *unit, Direction way);

/* Puts each unit of the order that may start at its hex on the nearest free one where it may, and
 * returns a new list of them. */
GPtrArray *privat_deploy(Board *board, const Order *order);
