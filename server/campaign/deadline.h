/* deadline.h - the time at which a turn closes by itself. */
#pragma once
#include "campaign/campaign.h"

/* Sets the open turn's deadline and tells its generals; between turns, sets the next turn's. `when`
 * is a time as clock_parse() takes it, in the home's zone; a span such as "+36h" or "+3d"; or
 * "none". NULL only shows it. */
json_t *deadline_set(Campaign *campaign, const char *when, GError **error);

/* The earliest time at which anything is due in any campaign, or 0. */
gboolean deadline_next(Home *home, gint64 *time, GError **error);

/* Does all that is due at `now`, in a transaction for each campaign. All mail that reached the
 * mailbox before `now` must have been applied. */
gboolean deadline_run(Home *home, gint64 now, GError **error);
