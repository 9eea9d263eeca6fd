#include "campaign/people/silence.h"

#include "campaign/core/mailer.h"
#include "campaign/core/order_log.h"
#include "campaign/core/sent_time.h"
#include "campaign/core/settings.h"
#include "campaign/people/succession.h"
#include "common/text.h"
#include "store/inputs.h"
#include "store/letters.h"

gboolean
silence_counts(const Campaign *campaign)
{
    if (settings_is(campaign, SETTING_TAKEOVER, "auto"))
        return campaign->row->deadline != 0;
    return !settings_is(campaign, SETTING_TAKEOVER, "never");
}

gboolean
silence_is_excused(const Campaign *campaign, const Seat *seat)
{
    const json_t *given = json_object_get(campaign->row->settings, STAFF_SETTING);
    if (seat_is_chief(seat))
        return json_object_get(given, seat->side) != NULL;
    EACH (const char, id, seat->command)
        if (json_object_get(given, id) == NULL)
            return FALSE;
    return TRUE;
}

gboolean
silence_joined_later(const Campaign *campaign, const Seat *seat)
{
    int turn = campaign->row->turn;
    return seat->heard == turn &&
           store_letter_for_turn(campaign->store, seat->person, KIND_REPORT, turn) == NULL;
}

/* Lists those who have not written (of Seat): in `unreached` if their reports did not leave, and
 * otherwise in `silent`. Returns how many generals were asked for orders; -1 on failure. */
static int
find_silent(Campaign *campaign, GPtrArray *silent, GPtrArray *unreached, GError **error)
{
    const CampaignRow *row = campaign->row;
    const View *view = campaign_heading(campaign, campaign_published(campaign), error);
    if (view == NULL)
        return -1;
    int asked = 0;
    const GPtrArray *inputs = store_inputs(campaign->store, row->id, NULL, row->turn, row->turn);
    const GPtrArray *seats = store_seats(campaign->store, row->id);
    EACH (Seat, seat, seats) {
        if (silence_is_excused(campaign, seat))
            continue;
        Progress progress = order_log_progress(inputs, &view->calendar, seat);
        asked += progress != PROGRESS_NOT_ASKED ? 1 : 0;
        if (progress == PROGRESS_SILENT && seat->heard != row->turn)
            g_ptr_array_add(sent_time_missed(campaign, seat) ? unreached : silent, seat);
    }
    return asked;
}

static gboolean
announce(Campaign *campaign, const Seat *seat, GError **error)
{
    campaign_log(campaign, "takeover", "%s is relieved; turns missed: %d", seat->name,
                 seat->missed);
    json_auto_t *news = json_pack("{s:i, s:b, s:i}", "missed", seat->missed, "several",
                                  seat->missed > 1, "from", seat->relieved);
    return succession_announce(campaign, seat, news, error) &&
           mailer_tell(campaign, seat, "relieved", json_copy(news), error);
}

gboolean
silence_reckon(Campaign *campaign, GError **error)
{
    if (!silence_counts(campaign))
        return TRUE;
    int limit = settings_count(campaign, SETTING_TAKEOVER);
    g_autoptr(GPtrArray) silent = g_ptr_array_new();
    g_autoptr(GPtrArray) unreached = g_ptr_array_new();
    if (find_silent(campaign, silent, unreached, error) < 0)
        return FALSE;
    EACH (Seat, seat, silent) {
        if (++seat->missed >= (limit > 0 ? limit : SILENCE_USUAL_TURNS))
            seat->relieved = campaign->row->turn + 1;
        store_save_seat(campaign->store, seat);
    }
    /* Only now is it known which superiors are still at their posts. */
    EACH (const Seat, seat, silent)
        if (seat->relieved != 0 && !announce(campaign, seat, error))
            return FALSE;
    return TRUE;
}

gboolean
silence_forget_after(Campaign *campaign, int turn, GError **error)
{
    const CampaignRow *row = campaign->row;
    const GPtrArray *seats = store_seats(campaign->store, row->id);
    int closed = row->phase == PHASE_OPEN ? row->turn - 1 : row->turn;
    for (int later = turn + 1; later <= closed; later++) {
        const View *view = campaign_heading(campaign, later - 1, error);
        if (view == NULL)
            return FALSE;
        const GPtrArray *inputs = store_inputs(campaign->store, row->id, NULL, later, later);
        EACH (Seat, seat, seats)
            if (seat->missed > 0 && later > seat->heard &&
                order_log_progress(inputs, &view->calendar, seat) == PROGRESS_SILENT)
                seat->missed--;
    }
    EACH (Seat, seat, seats) {
        if (seat->relieved > turn + 1) {
            seat->relieved = 0;
            campaign_log(campaign, "takeover", "%s is no longer relieved", seat->name);
        }
        seat->heard = MIN(seat->heard, turn);
        store_save_seat(campaign->store, seat);
    }
    return TRUE;
}

gboolean
silence_break(Campaign *campaign, const Seat *seat, json_t *result, GError **error)
{
    Seat *stored = store_seat(campaign->store, seat->id);
    if (stored == NULL || stored->vacant || campaign->row->phase == PHASE_ENDED)
        return TRUE;
    gboolean resumed = stored->relieved != 0;
    stored->heard = campaign->row->turn;
    stored->missed = stored->relieved = 0;
    store_save_seat(campaign->store, stored);
    if (!resumed)
        return TRUE;
    campaign_log(campaign, "takeover", "%s is back", stored->name);
    json_object_set_new(result, "resumed", json_true());
    json_auto_t *news = json_pack("{s:b}", "back", TRUE);
    return succession_announce(campaign, stored, news, error);
}

char *
silence_objection(Campaign *campaign)
{
    g_autoptr(GPtrArray) silent = g_ptr_array_new();
    g_autoptr(GPtrArray) unreached = g_ptr_array_new();
    int asked = find_silent(campaign, silent, unreached, NULL);
    g_ptr_array_extend(silent, unreached, NULL, NULL);
    int limit = settings_is(campaign, SETTING_TOO_SILENT, "most")
                    ? asked / 2 + 1
                    : settings_count(campaign, SETTING_TOO_SILENT);
    if (limit == 0 || (int)silent->len < limit)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    EACH (const Seat, seat, silent)
        g_ptr_array_add(names, (gpointer)seat->name);
    g_autofree char *list = text_list((const char *const *)names->pdata, "and");
    const char *fault = unreached->len == 0             ? "were silent"
                        : unreached->len == silent->len ? "had no report"
                                                        : "were silent or had no report";
    return g_strdup_printf("Too many generals %s (%u of %d): %s.", fault, silent->len, asked, list);
}
