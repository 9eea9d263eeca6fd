/* timers.h - when each campaign next needs the daemon. See store/store.h. */
#pragma once
#include "store/store.h"

typedef struct {
    gint64 campaign;
    const char *name;
    gint64 due;
} TimerRow;

/* A campaign has one timer of each name. A time of 0 is none. */
void store_set_timer(Store *store, gint64 campaign, const char *name, gint64 due);
gint64 store_timer(Store *store, gint64 campaign, const char *name);

/* Those of every campaign that is not paused, earliest first. */
const GPtrArray *store_timers(Store *store);

/* When a turn of the campaign's was last opened, closed, resumed or given a deadline. */
gint64 store_turn_moved(Store *store, gint64 campaign);

/* The later of the times on the newest log entry and the newest receipt. */
gint64 store_last_written(Store *store);
