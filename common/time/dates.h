/* dates.h - dates in words, in English whatever the locale. */
#pragma once
#include <glib.h>

#define DAY_MINUTES ((gint64)24 * 60)

/* Minutes after midnight, for a time written as 1630. */
static inline gint64
clock_minutes(int clock)
{
    return (gint64)clock / 100 * 60 + clock % 100;
}

/* From 1, which is January. */
const char *date_month_name(int month);

/* "5 August 1944" or "5 August" for "1944-08-05"; NULL for any text that is not such a date. */
char *date_spell(const char *text, gboolean with_year);
