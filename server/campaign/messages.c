#include "campaign/messages.h"

#include "campaign/mailer.h"
#include "campaign/settings.h"
#include "common/error.h"
#include "common/text.h"
#include "store/inputs.h"

/* Message.state. The first three are the values of the settings that choose them. */
#define STATE_SENT "now"
#define STATE_FOR_UMPIRE "umpire"
#define STATE_FOR_TURN "turn"
#define STATE_STOPPED "stopped"

static const char *const audience_names[] = {[AUDIENCE_SEAT] = "colleague",
                                             [AUDIENCE_SIDE] = "side",
                                             [AUDIENCE_UMPIRE] = "umpire",
                                             [AUDIENCE_ENEMY] = "enemy"};

static gboolean
is_to(const Message *message, Audience audience)
{
    return g_str_equal(message->audience, audience_names[audience]);
}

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

char *
messages_redact(Campaign *campaign, const char *text)
{
    const GPtrArray *seats = store_people(campaign->store, campaign->row->id);
    g_autoptr(GString) pattern = g_string_new("(?<![^\\s<>()\\[\\],;:\"])[^\\s<>()\\[\\],;:\"@]++"
                                              "@[\\w-]+(?:\\.[\\w-]+)*");
    EACH (const Seat, seat, seats)
        g_string_append_printf(pattern, "|%s", seat->key);
    g_autoptr(GRegex) regex = g_regex_new(pattern->str, G_REGEX_CASELESS, 0, NULL);
    char *clean = g_regex_replace_literal(regex, text, -1, 0, "[removed]", 0, NULL);
    return clean != NULL ? clean : g_strdup("[removed]");
}

static char *
describe_recipients(Campaign *campaign, const Message *message)
{
    if (is_to(message, AUDIENCE_UMPIRE))
        return g_strdup("the umpire");
    if (is_to(message, AUDIENCE_ENEMY))
        return g_strdup("the enemy's commander");
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    size_t i = 0;
    json_t *id = NULL;
    json_array_foreach (message->recipients, i, id) {
        const Seat *seat = store_seat(campaign->store, json_integer_value(id));
        if (seat != NULL)
            g_ptr_array_add(names, (gpointer)seat->name);
    }
    return text_list((const char *const *)names->pdata, "and");
}

static json_t *
describe(Campaign *campaign, const Message *message)
{
    const Seat *from = store_seat(campaign->store, message->seat);
    g_autofree char *to = describe_recipients(campaign, message);
    return json_pack("{s:s?, s:s, s:s, s:b, s:b, s:b, s:b, s:b, s:b}", "from",
                     from != NULL ? from->name : NULL, "to", to, "text", message->text, "to_enemy",
                     is_to(message, AUDIENCE_ENEMY), "to_side", is_to(message, AUDIENCE_SIDE),
                     "to_umpire", is_to(message, AUDIENCE_UMPIRE), "waits_for_umpire",
                     g_str_equal(message->state, STATE_FOR_UMPIRE), "waits_for_turn",
                     g_str_equal(message->state, STATE_FOR_TURN), "stopped",
                     g_str_equal(message->state, STATE_STOPPED));
}

/* Its number is counted over both sides, so it is for the umpire alone. */
static json_t *
describe_numbered(Campaign *campaign, const Message *message)
{
    json_t *json = describe(campaign, message);
    json_object_set_new(json, "id", json_integer(message->id));
    return json;
}

static gboolean
deliver(Campaign *campaign, const Message *message, GError **error)
{
    size_t i = 0;
    json_t *id = NULL;
    const GPtrArray *people = store_people(campaign->store, campaign->row->id);
    json_array_foreach (message->recipients, i, id)
        EACH (const Seat, to, people)
            if (to->id == json_integer_value(id) &&
                !mailer_write(campaign, to, "message", describe(campaign, message),
                              &(Envelope){.kind = KIND_NOTICE}, error))
                return FALSE;
    return TRUE;
}

/* With no report left to carry it, a message that would wait for one goes at once. */
static const char *
first_state(const Campaign *campaign, Audience audience)
{
    if (audience == AUDIENCE_UMPIRE || campaign->row->phase == PHASE_ENDED)
        return STATE_SENT;
    return settings_get(campaign,
                        audience == AUDIENCE_ENEMY ? SETTING_ENEMY_MESSAGES : SETTING_MESSAGES);
}

json_t *
messages_send(Campaign *campaign, const Seat *from, const Directive *directive, gboolean trial,
              GError **error)
{
    const View *view = seat_view(campaign, from, campaign_published(campaign), error);
    if (view == NULL)
        return NULL;
    g_autoptr(GPtrArray) readers = messages_readers(campaign, from, view->board, directive);
    json_auto_t *recipients = json_array();
    EACH (const Seat, to, readers)
        json_array_append_new(recipients, json_integer(to->id));
    gboolean to_umpire = directive->audience == AUDIENCE_UMPIRE;
    if (json_array_size(recipients) == 0 && !to_umpire) {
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
                       .state = first_state(campaign, directive->audience)};
    if (!trial) {
        store_add_message(campaign->store, campaign->row->id, &message);
        if (g_str_equal(message.state, STATE_SENT) && !deliver(campaign, &message, error))
            return NULL;
        if (g_str_equal(message.state, STATE_FOR_UMPIRE) &&
            !mailer_alert(campaign, "message-waiting", describe_numbered(campaign, &message), NULL,
                          error))
            return NULL;
    }
    return describe(campaign, &message);
}

json_t *
messages_with_report(Campaign *campaign, const Seat *seat, int turn)
{
    Store *store = campaign->store;
    json_t *list = json_array();
    const GPtrArray *messages =
        store_messages_of_turn(store, store_turn(store, campaign->row->id, turn));
    EACH (const Message, message, messages) {
        size_t i = 0;
        json_t *id = NULL;
        json_array_foreach (message->recipients, i, id)
            if (json_integer_value(id) == seat->id && g_str_equal(message->state, STATE_FOR_TURN))
                json_array_append_new(list, describe(campaign, message));
    }
    return list;
}

json_t *
messages_list(Campaign *campaign)
{
    json_t *list = json_array();
    gint64 turn = campaign_turn_id(campaign);
    const GPtrArray *waiting =
        store_messages_in_state(campaign->store, campaign->row->id, STATE_FOR_UMPIRE);
    const GPtrArray *current = store_messages_of_turn(campaign->store, turn);
    EACH (const Message, message, waiting)
        if (message->turn != turn)
            json_array_append_new(list, describe_numbered(campaign, message));
    EACH (const Message, message, current)
        json_array_append_new(list, describe_numbered(campaign, message));
    return list;
}

json_t *
messages_decide(Campaign *campaign, gint64 id, gboolean pass, GError **error)
{
    const GPtrArray *waiting =
        store_messages_in_state(campaign->store, campaign->row->id, STATE_FOR_UMPIRE);
    EACH (Message, message, waiting) {
        if (message->id != id)
            continue;
        message->state = pass ? STATE_SENT : STATE_STOPPED;
        store_set_message_state(campaign->store, id, message->state);
        campaign_log(campaign, pass ? "pass" : "stop", "message %" G_GINT64_FORMAT, id);
        return !pass || deliver(campaign, message, error) ? describe_numbered(campaign, message)
                                                          : NULL;
    }
    refuse(error, "Message %" G_GINT64_FORMAT " is not waiting. \"umpire messages\" lists them.",
           id);
    return NULL;
}
