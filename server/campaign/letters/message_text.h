/* message_text.h - a stored message as its readers are shown it. */
#pragma once
#include "campaign/core/seat.h"
#include "orders/general/parse.h"
#include "store/inputs.h"

/* Message.state. The first three are the values of the settings that choose them. */
#define MESSAGE_SENT "now"
#define MESSAGE_FOR_UMPIRE "umpire"
#define MESSAGE_FOR_TURN "turn"
#define MESSAGE_STOPPED "stopped"
#define MESSAGE_UNANSWERED "unanswered"
#define MESSAGE_ANSWERED "answered"
#define MESSAGE_DISMISSED "dismissed"
#define MESSAGE_RULED "ruling %" G_GINT64_FORMAT /* answered by that ruling */

/* The Message.audience of prose that came during a review, which is for the umpire too. */
#define MESSAGE_LATE_PROSE "prose"

extern const char *const audience_names[]; /* Message.audience, by Audience */

gboolean message_is_to(const Message *message, Audience audience);

/* "the umpire", "Bradley and Dempsey". */
char *message_recipients(Campaign *campaign, const Message *message);

/* For templates/mail/message.txt. */
json_t *message_describe(Campaign *campaign, const Message *message);

/* The messages and the umpire's notes that go with a general's report on a turn: [{"from",
 * "text"}]. */
json_t *messages_with_report(Campaign *campaign, const Seat *seat, int turn);

gboolean message_is_for(const Message *message, const Seat *seat);

/* The text with "[removed]" for every address and key. */
char *messages_redact(Campaign *campaign, const char *text);

/* The same for all of a JSON value, which it takes. Every copy of a text loses the same words, so a
 * record replays as before. */
json_t *messages_redact_json(Campaign *campaign, json_t *json);
