/* quoted.h - orders that a general has typed into the quoted part of his reply. They are never run:
 * he is shown them, to send again. */
#pragma once
#include "campaign/seat.h"
#include "mail/reading.h"

/* A JSON list of the quoted lines that are orders of his, are not standing, and were not in the
 * mail that he was sent. With `nothing_new` he wrote nothing else, so the doubtful are listed too.
 */
json_t *quoted_orders(Campaign *campaign, const Seat *seat, const Reading *mail,
                      gboolean nothing_new, GError **error);
