/* final_report.h - what everyone is sent once the seed is revealed. */
#pragma once
#include "campaign/core/campaign.h"

enum {
    /* Of all the files together. Encoded, they make a mail of under 10 MB, which is the least that
     * servers commonly take. A file that does not fit is left for the organiser to pass on. */
    FINAL_REPORT_MAX_BYTES = 7 * 1000 * 1000,
};

/* Mails every seat the `result` (see campaign/turn/result.h), the `dice` (seed, salt and
 * commitment), the last position as it was and as each side saw it, the replay, the record and the
 * after-action report. */
gboolean final_report_send(Campaign *campaign, json_t *dice, json_t *result, GError **error);
