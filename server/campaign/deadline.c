#include "campaign/deadline.h"

#include "campaign/courier.h"
#include "campaign/play.h"
#include "campaign/timers.h"
#include "common/clock.h"
#include "common/error.h"

static gboolean
read_span(const char *text, gint64 now, gint64 *time, GError **error)
{
    if (!g_regex_match_simple("^\\+[0-9]{1,4}[mhd]\\z", text, 0, 0))
        return refuse(error, "\"%s\" is no span of time. Write +90m, +36h or +3d.", text);
    char *unit = NULL;
    gint64 count = g_ascii_strtoll(text + 1, &unit, 10);
    *time = now + count * (*unit == 'm' ? 60 : *unit == 'h' ? 3600 : 86400);
    return TRUE;
}

static gboolean
read_time(const Campaign *campaign, const char *text, gint64 *time, GError **error)
{
    const char *zone = campaign->home->config->time_zone;
    *time = 0;
    if (g_ascii_strcasecmp(text, "none") == 0)
        return TRUE;
    if (!(text[0] == '+' ? read_span(text, campaign->now, time, error)
                         : clock_parse(text, zone, time, error)))
        return FALSE;
    g_autofree char *words = clock_format(*time, zone);
    return *time > campaign->now ||
           refuse(error, "%s has passed. To end the turn now, use \"umpire close\".", words);
}

static gboolean
change(Campaign *campaign, const char *when, GError **error)
{
    CampaignRow *row = campaign->row;
    gint64 time = 0;
    if (row->phase == PHASE_ENDED)
        return campaign_require(campaign, PHASE_OPEN, "set a deadline", error);
    if (!read_time(campaign, when, &time, error))
        return FALSE;
    if (time == row->deadline)
        return TRUE;
    row->deadline = time;
    timer_set(campaign, TIMER_CLOSE, time);
    store_save_campaign(campaign->store, row);
    g_autofree char *iso = time != 0 ? clock_iso(time) : g_strdup("none");
    campaign_log(campaign, "deadline", "%s", iso);
    return row->phase != PHASE_OPEN || courier_notify(campaign, "deadline", json_object(), error);
}

json_t *
deadline_set(Campaign *campaign, const char *when, GError **error)
{
    const CampaignRow *row = campaign->row;
    if (when != NULL && !change(campaign, when, error))
        return NULL;
    g_autofree char *iso = row->deadline != 0 ? clock_iso(row->deadline) : NULL;
    return json_pack("{s:i, s:o, s:s?}", "turn", row->turn + (row->phase == PHASE_OPEN ? 0 : 1),
                     "deadline", home_time(campaign->home, row->deadline), "time", iso);
}

gboolean
deadline_ring(Campaign *campaign, GError **error)
{
    if (campaign->row->phase != PHASE_OPEN)
        return TRUE;
    json_auto_t *result = play_close(campaign, error);
    if (result != NULL)
        g_info("%s: turn %d closes at its deadline", campaign->row->name, campaign->row->turn);
    return result != NULL;
}
