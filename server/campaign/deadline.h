/* deadline.h - the time at which a turn closes by itself. */
#pragma once
#include "campaign/campaign.h"

/* Sets the open turn's deadline and tells its generals; between turns, sets the next turn's. `when`
 * is a time as clock_parse() takes it, in the home's zone; a span such as "+36h" or "+3d"; or
 * "none". NULL only shows it. */
json_t *deadline_set(Campaign *campaign, const char *when, GError **error);

/* For TIMER_CLOSE. */
gboolean deadline_ring(Campaign *campaign, GError **error);
