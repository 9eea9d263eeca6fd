/* courier.h - the daemon's outgoing half: it sends the outbox, a mail at a time.
 *
 * Sending happens in a thread; all else, in the main loop. */
#pragma once
#include "campaign/home.h"
#include "daemon/alarm.h"

typedef struct Courier Courier;

/* Borrows both. Rings the alarm whenever courier_step should be called. */
Courier *courier_new(Home *home, Alarm *alarm);

/* Starts whatever can be started now. */
void courier_step(Courier *courier);

/* Makes the next step try the server again, even if it has only just failed. */
void courier_retry(Courier *courier);

/* Runs the main context while the mail under way has a few seconds to finish: one that is cut off
 * may arrive twice. */
void courier_free(Courier *courier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Courier, courier_free)
