/* preview.h - what is to come, for the umpire alone: from the draft, or from the open turn as if it
 * closed now. Open the campaign for writing; nothing of the turn is stored. */
#pragma once
#include "campaign/core/mailer.h"

/* As review_draft(), in "full". For an open turn, "preview" is true and "draft" is 0. */
json_t *preview_turn(Campaign *campaign, GError **error);

/* The report of the general with that address or name: whom it is "to", its "subject", "text" and
 * "html", its "maps" as [{"name", "cid", "png" in base64}], and the "full" report if one is
 * attached. */
json_t *preview_report(Campaign *campaign, const char *general, GError **error);

/* In the same form, the report on a published turn as he was sent it. This one only reads, and he
 * may see it himself. */
json_t *preview_sent_report(Campaign *campaign, const Seat *seat, int turn, GError **error);

/* Each mails one of the above to an umpire. An open turn is always shown in full. */
gboolean preview_mail_turn(Campaign *campaign, const Seat *umpire, gboolean full, GError **error);
gboolean preview_mail_report(Campaign *campaign, const Seat *umpire, const char *general,
                             Envelope envelope, GError **error);
