#include "campaign/submit/messages.h"

#include "campaign/core/mailer.h"
#include "campaign/core/order_log.h"
#include "campaign/core/settings.h"
#include "campaign/core/timers.h"
#include "campaign/core/timing.h"
#include "campaign/letters/message_text.h"
#include "campaign/submit/held.h"
#include "common/error.h"
#include "store/inputs.h"

static gboolean
has_chief(const GPtrArray *seats, const char *side)
{
    EACH (const Seat, seat, seats)
        if (seat_is_chief(seat) && g_str_equal(seat->side, side))
            return TRUE;
    return FALSE;
}

static gboolean
is_addressed(const GPtrArray *seats, const Seat *from, const Board *board,
             const Directive *directive, const Seat *to)
{
    gboolean friendly = seats_are_friends(from, to, board);
    switch (directive->audience) {
    case AUDIENCE_SEAT:
        return friendly && to->id == g_ascii_strtoll(directive->seat, NULL, 10);
    case AUDIENCE_SIDE:
        return g_strcmp0(to->side, from->side) == 0 && to->id != from->id;
    case AUDIENCE_UMPIRE:
        return to->side == NULL;
    case AUDIENCE_ENEMY:
        return to->side != NULL && !friendly && (seat_is_chief(to) || !has_chief(seats, to->side));
    }
    return FALSE;
}

GPtrArray *
messages_readers(Campaign *campaign, const Seat *from, const Board *board,
                 const Directive *directive)
{
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    GPtrArray *readers = g_ptr_array_new();
    EACH (Seat, to, seats)
        if (is_addressed(seats, from, board, directive, to))
            g_ptr_array_add(readers, to);
    return readers;
}

/* TRUE if the draft must wait until the umpire has answered it. Never in a game with no umpire. */
static gboolean
holds_draft(Campaign *campaign, const Message *message)
{
    return message->late && message->turn == campaign_turn_id(campaign) &&
           campaign->row->phase == PHASE_REVIEW &&
           g_str_equal(message->state, MESSAGE_UNANSWERED) && timing_has_umpire(campaign);
}

static gboolean
is_among_prose(Campaign *campaign, const Message *message)
{
    return g_str_equal(message->audience, MESSAGE_LATE_PROSE) &&
           campaign->row->phase == PHASE_REVIEW && message->turn == campaign_turn_id(campaign);
}

/* For the umpire only: messages are numbered over both sides, so a number reveals the enemy's. */
static json_t *
describe_numbered(Campaign *campaign, const Message *message)
{
    json_t *json = message_describe(campaign, message);
    json_object_update_new(json,
                           json_pack("{s:I, s:I, s:b, s:b, s:b}", "id", (json_int_t)message->id,
                                     "receipt", (json_int_t)message->receipt, "unanswered",
                                     g_str_equal(message->state, MESSAGE_UNANSWERED), "holds_draft",
                                     holds_draft(campaign, message), "among_prose",
                                     is_among_prose(campaign, message)));
    return json;
}

static gboolean
deliver(Campaign *campaign, const Message *message, GError **error)
{
    const GPtrArray *people = store_people(campaign->store, campaign->row->id);
    EACH (const Seat, to, people)
        if (message_is_for(message, to) &&
            !mailer_tell(campaign, to, "message", message_describe(campaign, message), error))
            return FALSE;
    return TRUE;
}

/* With no report left to carry it, a message that would wait for one goes at once. */
static const char *
first_state(const Campaign *campaign, Audience audience)
{
    if (audience == AUDIENCE_UMPIRE)
        return MESSAGE_UNANSWERED;
    if (campaign->row->phase == PHASE_ENDED)
        return MESSAGE_SENT;
    return settings_get(campaign,
                        audience == AUDIENCE_ENEMY ? SETTING_ENEMY_MESSAGES : SETTING_MESSAGES);
}

/* The notice shows any held mail of the writer's, which the message may well be about. */
static gboolean
tell_umpires(Campaign *campaign, const Message *message, GError **error)
{
    g_info("%s: message %" G_GINT64_FORMAT " waits for the umpire", campaign->row->name,
           message->id);
    json_t *context = describe_numbered(campaign, message);
    json_object_set_new(context, "held", held_list(campaign, message->seat));
    return mailer_alert(campaign,
                        message_is_to(message, AUDIENCE_UMPIRE) ? "message" : "message-waiting",
                        context, NULL, error);
}

static gboolean
is_first_late(Campaign *campaign, const Seat *from, gint64 receipt)
{
    const GPtrArray *holds = store_holds(campaign->store, campaign->row->id);
    EACH (const Hold, hold, holds)
        if (hold->seat == from->id && hold->turn == campaign_turn_id(campaign) &&
            g_str_equal(hold->reason, HELD_LATE))
            return hold->receipt == receipt;
    return FALSE;
}

gboolean
messages_tell_late(Campaign *campaign, const Seat *from, gint64 receipt, GError **error)
{
    gboolean told = FALSE;
    const GPtrArray *messages = store_messages_of_turn(campaign->store, campaign_turn_id(campaign));
    EACH (const Message, message, messages) {
        if (!message->late || message->receipt != receipt ||
            !message_is_to(message, AUDIENCE_UMPIRE))
            continue;
        if (!tell_umpires(campaign, message, error))
            return FALSE;
        told = TRUE;
    }
    return told || !is_first_late(campaign, from, receipt) ||
           mailer_alert(campaign, "late",
                        json_pack("{s:s, s:o}", "from", from->name, "held", held_list(campaign, 0)),
                        NULL, error);
}

/* Stores a message, and sends it or tells the umpires of it, depending on its state. */
static gboolean
store_and_send(Campaign *campaign, Message *message, GError **error)
{
    message->late = campaign->row->phase == PHASE_REVIEW;
    store_add_message(campaign->store, campaign->row->id, message);
    if (g_str_equal(message->state, MESSAGE_SENT))
        return deliver(campaign, message, error);
    return g_str_equal(message->state, MESSAGE_FOR_TURN) ||
           (message->late && message_is_to(message, AUDIENCE_UMPIRE)) ||
           tell_umpires(campaign, message, error);
}

json_t *
messages_send(Campaign *campaign, const Seat *from, gint64 receipt, const Directive *directive,
              gboolean trial, GError **error)
{
    const View *view = seat_view(campaign, from, campaign_published(campaign), error);
    if (view == NULL)
        return NULL;
    g_autoptr(GPtrArray) readers = messages_readers(campaign, from, view->board, directive);
    g_autoptr(GArray) recipients = g_array_new(FALSE, FALSE, sizeof(gint64));
    EACH (const Seat, to, readers)
        g_array_append_val(recipients, to->id);
    gboolean to_umpire = directive->audience == AUDIENCE_UMPIRE;
    if (recipients->len == 0 && !to_umpire) {
        refuse(error, "No general has joined who would receive this. To reach the umpire, begin "
                      "with \"to umpire:\".");
        return NULL;
    }
    g_autofree char *text =
        to_umpire ? g_strdup(directive->text) : messages_redact(campaign, directive->text);
    Message message = {.turn = campaign_turn_id(campaign),
                       .seat = from->id,
                       .audience = audience_names[directive->audience],
                       .recipients = recipients,
                       .text = text,
                       .receipt = receipt,
                       .state = first_state(campaign, directive->audience)};
    if (!trial && !store_and_send(campaign, &message, error))
        return NULL;
    json_t *sent = message_describe(campaign, &message);
    if (!timing_has_umpire(campaign) &&
        (to_umpire || g_str_equal(message.state, MESSAGE_FOR_UMPIRE)))
        json_object_set_new(sent, "no_umpire", json_true());
    return sent;
}

gboolean
messages_send_late_prose(Campaign *campaign, const Seat *from, gint64 receipt, GError **error)
{
    if (campaign->row->phase != PHASE_REVIEW)
        return TRUE;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) prose = order_log_prose(campaign);
    EACH (const Input, input, prose)
        if (input->receipt == receipt && input->text != NULL)
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", input->text);
    g_autoptr(GArray) recipients = g_array_new(FALSE, FALSE, sizeof(gint64));
    Message message = {.turn = campaign_turn_id(campaign),
                       .seat = from->id,
                       .audience = MESSAGE_LATE_PROSE,
                       .recipients = recipients,
                       .text = text->str,
                       .receipt = receipt,
                       .state = MESSAGE_UNANSWERED};
    return text->len == 0 || store_and_send(campaign, &message, error);
}

char *
messages_recall(Campaign *campaign, const Message *message, Directive *directive)
{
    if (!g_str_equal(message->state, MESSAGE_FOR_TURN))
        return NULL;
    *directive = (Directive){
        .kind = DIRECTIVE_MESSAGE,
        .audience = message_is_to(message, AUDIENCE_ENEMY)  ? AUDIENCE_ENEMY
                    : message_is_to(message, AUDIENCE_SIDE) ? AUDIENCE_SIDE
                                                            : AUDIENCE_SEAT,
        .seat = g_strdup_printf(
            "%" G_GINT64_FORMAT,
            message->recipients->len > 0 ? g_array_index(message->recipients, gint64, 0) : 0),
        .text = g_strdup(message->text)};
    g_autofree char *to = message_recipients(campaign, message);
    return g_strdup_printf("to %s: %s", to, message->text);
}

static const GPtrArray *
in_state(Campaign *campaign, const char *state)
{
    return store_messages_in_state(campaign->store, campaign->row->id, state);
}

json_t *
messages_list(Campaign *campaign)
{
    json_t *list = json_array();
    gint64 turn = campaign_turn_id(campaign);
    const GPtrArray *waiting[] = {in_state(campaign, MESSAGE_UNANSWERED),
                                  in_state(campaign, MESSAGE_FOR_UMPIRE)};
    const GPtrArray *current = store_messages_of_turn(campaign->store, turn);
    for (gsize i = 0; i < G_N_ELEMENTS(waiting); i++)
        EACH (const Message, message, waiting[i])
            if (message->turn != turn)
                json_array_append_new(list, describe_numbered(campaign, message));
    EACH (const Message, message, current)
        json_array_append_new(list, describe_numbered(campaign, message));
    return list;
}

json_t *
messages_late_prose(Campaign *campaign, gint64 receipt)
{
    const GPtrArray *unanswered = in_state(campaign, MESSAGE_UNANSWERED);
    EACH (const Message, message, unanswered)
        if (message->receipt == receipt && is_among_prose(campaign, message))
            return describe_numbered(campaign, message);
    return json_null();
}

guint
messages_count_waiting(Campaign *campaign)
{
    return in_state(campaign, MESSAGE_UNANSWERED)->len +
           in_state(campaign, MESSAGE_FOR_UMPIRE)->len;
}

gboolean
messages_need_umpire(Campaign *campaign)
{
    const GPtrArray *messages = store_messages_of_turn(campaign->store, campaign_turn_id(campaign));
    EACH (const Message, message, messages)
        if (g_str_equal(message->state, MESSAGE_UNANSWERED) ||
            g_str_equal(message->state, MESSAGE_FOR_UMPIRE))
            return TRUE;
    return FALSE;
}

char *
messages_objection(Campaign *campaign)
{
    const GPtrArray *unanswered = in_state(campaign, MESSAGE_UNANSWERED);
    EACH (const Message, message, unanswered)
        if (holds_draft(campaign, message))
            return g_strdup_printf(
                "%s wrote to you after the turn closed. Answer or dismiss message %" G_GINT64_FORMAT
                ".",
                store_author(campaign->store, message->seat, message->receipt)->name, message->id);
    return NULL;
}

/* Moves a message on from the state in which it waits, and logs the `action`. */
static Message *
change_state(Campaign *campaign, gint64 id, const char *from, const char *to, const char *action,
             GError **error)
{
    const GPtrArray *waiting = in_state(campaign, from);
    EACH (Message, message, waiting) {
        if (message->id != id)
            continue;
        if (holds_draft(campaign, message))
            timer_extend_review(campaign);
        message->state = to;
        store_set_message_state(campaign->store, id, to);
        campaign_log(campaign, action, "message %" G_GINT64_FORMAT, id);
        return message;
    }
    refuse(error, "Message %" G_GINT64_FORMAT " is not waiting%s. \"umpire messages\" lists them.",
           id, g_str_equal(from, MESSAGE_UNANSWERED) ? " for an answer" : " to be sent on");
    return NULL;
}

json_t *
messages_decide(Campaign *campaign, gint64 id, gboolean pass, GError **error)
{
    const Message *message =
        change_state(campaign, id, MESSAGE_FOR_UMPIRE, pass ? MESSAGE_SENT : MESSAGE_STOPPED,
                     pass ? "pass" : "stop", error);
    return message != NULL && (!pass || deliver(campaign, message, error))
               ? describe_numbered(campaign, message)
               : NULL;
}

json_t *
messages_dismiss(Campaign *campaign, gint64 id, GError **error)
{
    const Message *message =
        change_state(campaign, id, MESSAGE_UNANSWERED, MESSAGE_DISMISSED, "dismiss", error);
    return message != NULL ? describe_numbered(campaign, message) : NULL;
}

json_t *
messages_reply(Campaign *campaign, gint64 id, const char *text, GError **error)
{
    if (text == NULL || text[strspn(text, " \t\r\n")] == '\0' ||
        strlen(text) > PARSE_MAX_MESSAGE_LENGTH) {
        refuse(error, "Write your answer, in up to %d bytes.", PARSE_MAX_MESSAGE_LENGTH);
        return NULL;
    }
    const Message *message =
        change_state(campaign, id, MESSAGE_UNANSWERED, MESSAGE_ANSWERED, "reply", error);
    if (message == NULL)
        return NULL;
    const Seat *author = store_author(campaign->store, message->seat, message->receipt);
    if (author->role == ROLE_GONE) {
        refuse(error, "%s has left the campaign, and cannot be answered. Dismiss his message.",
               author->name);
        return NULL;
    }
    g_autofree char *answer = messages_redact(campaign, text);
    json_t *context = json_pack("{s:s, s:s}", "asked", message->text, "text", answer);
    return mailer_tell(campaign, author, "message-reply", context, error)
               ? describe_numbered(campaign, message)
               : NULL;
}

void
messages_follow_ruling(Campaign *campaign, gint64 ruling, gint64 seat, gint64 receipt)
{
    g_autofree char *state = g_strdup_printf(MESSAGE_RULED, ruling);
    const GPtrArray *unanswered = in_state(campaign, MESSAGE_UNANSWERED);
    EACH (const Message, message, unanswered)
        if (message->seat == seat ||
            (message->receipt == receipt && g_str_equal(message->audience, MESSAGE_LATE_PROSE)))
            store_set_message_state(campaign->store, message->id, state);
}

void
messages_follow_withdrawal(Campaign *campaign, gint64 ruling)
{
    g_autofree char *state = g_strdup_printf(MESSAGE_RULED, ruling);
    const GPtrArray *answered = in_state(campaign, state);
    EACH (const Message, message, answered)
        store_set_message_state(campaign->store, message->id, MESSAGE_UNANSWERED);
}
