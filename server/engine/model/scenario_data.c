#include "engine/model/scenario_data.h"

const char *const fog_names[] = {"side", "open", "commander", NULL};

ScenarioData *
scenario_data_new(const Ruleset *rules)
{
    ScenarioData *scenario_data = g_atomic_rc_box_new0(ScenarioData);
    scenario_data->rules = rules;
    return scenario_data;
}

ScenarioData *
scenario_data_ref(ScenarioData *scenario_data)
{
    return g_atomic_rc_box_acquire(scenario_data);
}

static void
clear_scenario_data(gpointer data)
{
    ScenarioData *scenario_data = data;
    g_free(scenario_data->title);
    g_free(scenario_data->summary);
    g_free(scenario_data->start);
    json_decref(scenario_data->words);
    map_free(scenario_data->map);
    if (scenario_data->tables != NULL)
        scenario_data->rules->free_tables(scenario_data->tables);
}

void
scenario_data_unref(ScenarioData *scenario_data)
{
    g_atomic_rc_box_release_full(scenario_data, clear_scenario_data);
}

/* Reads an ISO date, with or without a time. */
static GDateTime *
parse_date(const char *text)
{
    if (!g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\d(T([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d)?)?$",
                              text, 0, 0))
        return NULL;
    g_autofree char *midnight = g_strdup_printf("%.10sT00:00:00Z", text);
    return g_date_time_new_from_iso8601(midnight, NULL);
}

char *
scenario_data_date(const ScenarioData *scenario_data, int days)
{
    g_autoptr(GDateTime) start = parse_date(scenario_data->start);
    g_autoptr(GDateTime) later = g_date_time_add_days(start, days);
    GDateTime *date = later != NULL ? later : start; /* past the year 9999 */
    return g_strdup_printf("%04d-%02d-%02d", g_date_time_get_year(date),
                           g_date_time_get_month(date), g_date_time_get_day_of_month(date));
}

gboolean
scenario_data_days_to(const ScenarioData *scenario_data, const char *date, int *days)
{
    g_autoptr(GDateTime) start = parse_date(scenario_data->start);
    g_autoptr(GDateTime) end = parse_date(date);
    if (start == NULL || end == NULL)
        return FALSE;
    *days = (int)(g_date_time_difference(end, start) / G_TIME_SPAN_DAY);
    return TRUE;
}
