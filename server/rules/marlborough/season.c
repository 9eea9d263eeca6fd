#include "rules/marlborough/season.h"

#include "common/time/dates.h"

int
marl_half_of(const char *date)
{
    g_autofree char *iso = g_strconcat(date, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) day = g_date_time_new_from_iso8601(iso, NULL);
    if (day == NULL)
        return -1;
    return MARL_HALVES * g_date_time_get_year(day) + 2 * (g_date_time_get_month(day) - 1) +
           (g_date_time_get_day_of_month(day) > 15);
}

char *
marl_iso_date(int half)
{
    return g_strdup_printf("%04d-%02d-%02d", half / MARL_HALVES, half % MARL_HALVES / 2 + 1,
                           half % 2 ? 16 : 1);
}

char *
marl_date_words(int half)
{
    return g_strdup_printf("%s %s %d", half % 2 ? "Late" : "Early",
                           date_month_name(half % MARL_HALVES / 2 + 1), half / MARL_HALVES);
}

gint64
marl_turn_begins(const Board *board, int turn)
{
    g_autofree char *start = scenario_data_date(board->scenario_data, 0);
    int first = marl_half_of(start);
    int past = first % MARL_HALVES + turn - 1; /* turns since the start's new year */
    int half = past % (MARL_HALVES + 1);
    g_autofree char *date =
        marl_iso_date((first / MARL_HALVES + past / (MARL_HALVES + 1)) * MARL_HALVES + half);
    int days = 0;
    scenario_data_days_to(board->scenario_data, date, &days);
    return MAX(days, 0) * DAY_MINUTES - (half == MARL_HALVES);
}
