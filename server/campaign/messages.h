/* messages.h - words from one general to others, or to the umpire. What reaches another general has
 * no address or key in it. */
#pragma once
#include "campaign/seat.h"
#include "orders/parse.h"

/* Sends a DIRECTIVE_MESSAGE on its way, unless it is a `trial`. Returns who it is "to", and whether
 * it "waits_for_umpire" or "waits_for_turn". Refuses one that nobody would receive. */
json_t *messages_send(Campaign *campaign, const Seat *from, const Directive *directive,
                      gboolean trial, GError **error);

/* A new list of the seats (of Seat) that a DIRECTIVE_MESSAGE is for. */
GPtrArray *messages_readers(Campaign *campaign, const Seat *from, const Board *board,
                            const Directive *directive);

/* Those that waited for a turn's report to this general: [{"from", "text"}]. */
json_t *messages_with_report(Campaign *campaign, const Seat *seat, int turn);

/* For the umpire: those of the open or drafted turn, and any that wait for him. */
json_t *messages_list(Campaign *campaign);

/* Passes on, or stops, one that waits for the umpire. */
json_t *messages_decide(Campaign *campaign, gint64 id, gboolean pass, GError **error);

/* The text with "[removed]" for every address and key. */
char *messages_redact(Campaign *campaign, const char *text);
