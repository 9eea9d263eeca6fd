/* own_view.h - each general's own View, where it is not simply his side's: under FOG_COMMANDER, and
 * after a turn in which a courier reached him.
 *
 * His troops are those of his command, less any that a general below him commands. */
#pragma once
#include "campaign/seat.h"

struct World;

/* As seat_view(). A turn that was published before he joined is worked out from its World. */
const View *own_view_of(Campaign *campaign, const Seat *seat, int turn, GError **error);

/* Adds the generals' own Views of a World to those being published. */
void own_view_store_all(Campaign *campaign, const struct World *world, gint64 publication);
