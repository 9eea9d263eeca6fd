/* messages.h - messages from one general to others, or to the umpire. What reaches another general
 * has no address or key in it. One to the umpire is mailed to him, and stays on his list until he
 * has answered or dismissed it. */
#pragma once
#include "campaign/core/seat.h"
#include "orders/general/parse.h"
#include "store/inputs.h"

/* Sends a DIRECTIVE_MESSAGE on its way, unless it is a `trial`. Returns who it is "to", and whether
 * it "waits_for_umpire" or "waits_for_turn". Refuses one that nobody would receive. */
json_t *messages_send(Campaign *campaign, const Seat *from, gint64 receipt,
                      const Directive *directive, gboolean trial, GError **error);

/* Prose that comes during a review is not in the review that the umpire has read. This makes one
 * message to him of any that came with the receipt. */
gboolean messages_send_late_prose(Campaign *campaign, const Seat *from, gint64 receipt,
                                  GError **error);

/* A new list of the seats (of Seat) that a DIRECTIVE_MESSAGE is for. */
GPtrArray *messages_readers(Campaign *campaign, const Seat *from, const Board *board,
                            const Directive *directive);

/* A message that was to go with its turn's reports, in words, with a new directive that sends it
 * again. NULL for any other. */
char *messages_recall(Campaign *campaign, const Message *message, Directive *directive);

/* For the umpire: those of the open or drafted turn, and any that wait for him. */
json_t *messages_list(Campaign *campaign);

/* As in that list, the unanswered one that was made of a receipt's prose; or null. */
json_t *messages_late_prose(Campaign *campaign, gint64 receipt);

/* Passes on, or stops, one that waits for the umpire. */
json_t *messages_decide(Campaign *campaign, gint64 id, gboolean pass, GError **error);

/* Each takes a message off the umpire's list. The first mails his answer to its writer. */
json_t *messages_reply(Campaign *campaign, gint64 id, const char *text, GError **error);
json_t *messages_dismiss(Campaign *campaign, gint64 id, GError **error);

/* A ruling answers too, until it is withdrawn: a note to the `seat`, or orders made of the late
 * prose of the `receipt`. Either may be 0. */
void messages_follow_ruling(Campaign *campaign, gint64 ruling, gint64 seat, gint64 receipt);
void messages_follow_withdrawal(Campaign *campaign, gint64 ruling);

/* How many wait for the umpire, from any turn; and whether any of the present turn's does. */
guint messages_count_waiting(Campaign *campaign);
gboolean messages_need_umpire(Campaign *campaign);

/* NULL, or a sentence on why the draft must wait for the umpire: he was written to after the close.
 */
char *messages_objection(Campaign *campaign);

/* Mails the umpires what a receipt said to them during a review, or else that it has the seat's
 * first late orders of the turn. Call it once those are held, so that the notice can show them. */
gboolean messages_tell_late(Campaign *campaign, const Seat *from, gint64 receipt, GError **error);
