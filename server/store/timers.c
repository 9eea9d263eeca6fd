#include "store/timers.h"

#include "store/query.h"

void
store_set_timer(Store *store, gint64 campaign, const char *name, gint64 due)
{
    if (due == 0)
        query_run(store, "DELETE FROM timer WHERE campaign = ? AND name = ?", "ls", campaign, name);
    else
        query_run(store, "INSERT OR REPLACE INTO timer VALUES (?, ?, ?)", "lsl", campaign, name,
                  due);
}

gint64
store_timer(Store *store, gint64 campaign, const char *name)
{
    return query_number(store, "SELECT due FROM timer WHERE campaign = ? AND name = ?", "ls",
                        campaign, name);
}

const GPtrArray *
store_timers(Store *store)
{
    static const Shape shape = {
        sizeof(TimerRow),
        {COLUMN(TimerRow, campaign), COLUMN(TimerRow, name), COLUMN(TimerRow, due)}};
    return query_rows(store, &shape,
                      "SELECT campaign, timer.name, due FROM timer "
                      "JOIN campaign ON campaign.id = campaign WHERE NOT paused "
                      "ORDER BY due, campaign, timer.name",
                      "");
}

gint64
store_turn_moved(Store *store, gint64 campaign)
{
    return query_number(store,
                        "SELECT time FROM log WHERE campaign = ? "
                        "AND action IN ('start', 'close', 'publish', 'deadline', 'resume') "
                        "ORDER BY id DESC LIMIT 1",
                        "l", campaign);
}

gint64
store_last_written(Store *store)
{
    return query_number(store,
                        "SELECT max(ifnull((SELECT time FROM log ORDER BY id DESC LIMIT 1), 0), "
                        "ifnull((SELECT received FROM receipt ORDER BY id DESC LIMIT 1), 0))",
                        "");
}
