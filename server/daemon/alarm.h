/* alarm.h - when the daemon must next look for work. It rings at the earliest time asked for. */
#pragma once
#include <glib.h>

typedef GSource Alarm;

/* Calls ring from the default main context. After ringing it is unset. */
Alarm *alarm_new(GSourceFunc ring, gpointer data);
void alarm_free(Alarm *alarm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Alarm, alarm_free)

void alarm_ring(Alarm *alarm);

/* By g_get_monotonic_time(). */
void alarm_set(Alarm *alarm, gint64 microseconds);

/* By clock_now(). That clock can jump, so the alarm may ring early, to be set again. */
void alarm_set_by_clock(Alarm *alarm, gint64 time);
