/* dispatch.h - the letters that tell generals how things stand, with their maps and data. Each is
 * made from its reader's View and nothing else. */
#pragma once
#include "campaign/courier.h"

/* To every general, on the last published turn; on turn 0, that is the briefing. */
gboolean dispatch_reports(Campaign *campaign, GError **error);

/* To one general, who joins late. */
gboolean dispatch_briefing(Campaign *campaign, const Seat *seat, GError **error);

/* To one general, on the draft: only for a trial (campaign/draft.h). */
gboolean dispatch_draft(Campaign *campaign, const Seat *seat, GError **error);

/* What he has asked for. `request` is NULL where he did not ask by mail. */
gboolean dispatch_resend(Campaign *campaign, const Seat *seat, int turn, const Reading *request,
                         GError **error);
gboolean dispatch_help(Campaign *campaign, const Seat *seat, const Reading *request,
                       GError **error);
