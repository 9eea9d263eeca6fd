/* threats.h - which of the enemy that a side has seen are near one reader's units. */
#pragma once
#include "report/command_view.h"

/* Adds the enemy's hexes that are "facing" his units and, unless he is `confined`, those that are
 * "distant", nearest first. A few new ones are "sightings"; "more_sightings" counts the rest.
 *
 * For a short report, "opponents" has the few hexes that threaten him most, "more_opponents" counts
 * the rest, and "threat" describes the worst. Returns the hex that the report names for it, or
 * HEX_NONE. */
Hex threats_describe(json_t *context, const CommandView *his, gboolean confined);
