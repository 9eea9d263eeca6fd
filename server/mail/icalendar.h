/* icalendar.h - one moment as an RFC 5545 calendar file. A pure function. */
#pragma once
#include <glib.h>

#define ICALENDAR_TYPE "text/calendar; method=PUBLISH"

typedef struct {
    const char *uid;
    int sequence; /* a calendar keeps the highest that it has seen for a UID */
    gint64 stamp; /* when this version was made */
    gint64 time;
    gboolean cancelled;
    const char *organiser; /* an address */
    const char *summary;   /* any text, as is the next */
    const char *description;
} Appointment;

GBytes *icalendar_write(const Appointment *appointment);
