#include "campaign/departure.h"

#include "campaign/mailer.h"
#include "store/letters.h"

static gboolean
was_put_off(const OutboxRow *row)
{
    return row->attempts > (row->sent != 0 ? 1 : 0);
}

static gint64
departure(const Campaign *campaign, const char *kind, gint64 queued)
{
    const GPtrArray *rows =
        store_letters_queued(campaign->store, campaign->row->id, kind, campaign->row->turn, queued);
    guint put_off = 0;
    EACH (const OutboxRow, row, rows)
        put_off += was_put_off(row);
    gint64 left = queued;
    EACH (const OutboxRow, row, rows) {
        if (was_put_off(row) && 2 * put_off < rows->len)
            continue;
        if (row->sent == 0)
            return 0;
        left = MAX(left, row->sent);
    }
    return left;
}

gint64
departure_of_reports(const Campaign *campaign)
{
    return departure(campaign, KIND_REPORT,
                     store_turn_opened(campaign->store, campaign_turn_id(campaign)));
}

gint64
departure_of_review(const Campaign *campaign, gint64 closed)
{
    return departure(campaign, KIND_ALERT, closed);
}
