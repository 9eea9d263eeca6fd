#include "campaign/submit/held.h"

#include "campaign/core/order_log.h"
#include "campaign/submit/superseded.h"
#include "common/error.h"

gint64
held_add(Campaign *campaign, const Seat *seat, gint64 receipt, const char *reason, const char *text)
{
    Hold hold = {.receipt = receipt,
                 .turn = campaign_turn_id(campaign),
                 .seat = seat->id,
                 .reason = reason,
                 .text = text};
    store_add_hold(campaign->store, campaign->row->id, &hold);
    return hold.id;
}

Submission
held_release(Campaign *campaign, const Hold *hold, const Seat *seat, const char *how)
{
    gboolean rolled_back = g_str_equal(hold->reason, HELD_ROLLED_BACK);
    gboolean in_place = hold->turn == campaign_turn_id(campaign) && !rolled_back;
    store_settle_hold(campaign->store, hold->id, how);
    return (Submission){
        .seat = seat,
        .text = hold->text,
        .seen = in_place ? hold->received : -1,
        .superseded = hold->from_inputs ? hold->turn : 0,
        .receipt =
            in_place ? hold->receipt : order_log_receipt(campaign, how, hold->sender, hold->text),
        .mode = g_str_equal(hold->reason, HELD_LATE) ? SUBMISSION_ORDERS_ONLY : SUBMISSION_ALL,
    };
}

static gboolean
keep_turn(Campaign *campaign, int number, GError **error)
{
    Store *store = campaign->store;
    gint64 turn = store_turn(store, campaign->row->id, number);
    const View *view = campaign_view(campaign, number - 1, NULL, error);
    g_autoptr(Superseded) written = view != NULL ? superseded_read(campaign, turn, error) : NULL;
    if (written == NULL)
        return FALSE;
    const GPtrArray *seats = store_seats(store, campaign->row->id);
    EACH (const Seat, seat, seats) {
        Hold hold = {
            .turn = turn, .seat = seat->id, .reason = HELD_ROLLED_BACK, .from_inputs = TRUE};
        g_autofree char *text = superseded_text(written, seat, view->board, &hold.receipt);
        if (text[0] == '\0')
            continue;
        hold.text = text;
        if (hold.receipt == 0)
            hold.receipt = order_log_receipt(campaign, "rollback", seat->address, text);
        store_add_hold(store, campaign->row->id, &hold);
    }
    return TRUE;
}

gboolean
held_keep_orders_after(Campaign *campaign, int turn, GError **error)
{
    for (int number = turn + 1; number <= campaign->row->turn; number++)
        if (!keep_turn(campaign, number, error))
            return FALSE;
    return TRUE;
}

static json_t *
describe(Campaign *campaign, const Hold *hold)
{
    const Seat *seat = store_author(campaign->store, hold->seat, hold->receipt);
    g_autofree char *text = g_strstrip(g_strdup(hold->text));
    return json_pack("{s:I, s:I, s:s?, s:s?, s:s, s:i, s:o, s:s, s:b}", "id", (json_int_t)hold->id,
                     "receipt", (json_int_t)hold->receipt, "by", seat != NULL ? seat->name : NULL,
                     "from", hold->sender, "reason", hold->reason, "turn", hold->turn_number,
                     "received", home_time(campaign->home, hold->received), "text", text, "early",
                     hold->turn_number > campaign->row->turn);
}

json_t *
held_list(Campaign *campaign, gint64 seat)
{
    json_t *list = json_array();
    const GPtrArray *holds = store_holds(campaign->store, campaign->row->id);
    EACH (const Hold, hold, holds)
        if (seat == 0 || hold->seat == seat)
            json_array_append_new(list, describe(campaign, hold));
    return list;
}

const Hold *
held_find(Campaign *campaign, gint64 id, GError **error)
{
    const Hold *hold = store_hold(campaign->store, campaign->row->id, id);
    if (hold == NULL)
        refuse(error, "There is no held mail %" G_GINT64_FORMAT ". \"umpire held\" lists it.", id);
    else if (hold->settled != NULL)
        refuse(error, "Held mail %" G_GINT64_FORMAT " was %s already.", id, hold->settled);
    return hold != NULL && hold->settled == NULL ? hold : NULL;
}

json_t *
held_discard(Campaign *campaign, gint64 id, GError **error)
{
    const Hold *hold = held_find(campaign, id, error);
    if (hold == NULL)
        return NULL;
    store_settle_hold(campaign->store, id, "discarded");
    campaign_log(campaign, "discard", "held mail %" G_GINT64_FORMAT " (%s)", id, hold->reason);
    return describe(campaign, hold);
}
