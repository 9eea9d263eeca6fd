/* When each turn is. */
#include "common/time/dates.h"
#include "rules/free/world/steps.h"
#include "rules/kit/sequence.h"

gint64
free_turn_begins(const Board *board, int number)
{
    const ScenarioData *scenario_data = board->scenario_data;
    const FreeTables *tables = scenario_data->tables;
    const gint64 day = DAY_MINUTES;
    const char *time = strchr(scenario_data->start, 'T');
    gint64 minutes = time != NULL ? g_ascii_strtoll(time + 1, NULL, 10) * 60 +
                                        g_ascii_strtoll(time + 4, NULL, 10)
                                  : (gint64)tables->dawn * 60;
    for (int turn = 1; turn < number; turn++) {
        minutes += (gint64)tables->turn_hours * 60;
        if (minutes % day >= (gint64)tables->dusk * 60)
            minutes += day - minutes % day;
        minutes = MAX(minutes, minutes - minutes % day + (gint64)tables->dawn * 60);
    }
    return minutes;
}

void
free_open(Turn *turn)
{
    gint64 minutes = free_turn_begins(turn->board, turn->number + 1);
    g_autofree char *time =
        g_strdup_printf("%02d:%02d", (int)(minutes / 60 % 24), (int)(minutes % 60));
    sequence_open(turn, (int)(minutes / 60 / 24),
                  tables_of(turn->board)->turn_hours % 24 != 0 ? time : NULL, NULL);
}
