/* outlook.h - each general's own View, where the fog is FOG_COMMANDER.
 *
 * His troops are those of his command, less any that a general below him commands. */
#pragma once
#include "campaign/seat.h"

struct World;

/* As seat_view(). A turn that was published before he joined is worked out from its World. */
const View *outlook_view(Campaign *campaign, const Seat *seat, int turn, GError **error);

/* Adds each general's View of a World to those being published, unless the fog is another. */
void outlook_store(Campaign *campaign, const struct World *world, gint64 publication);
