#include "campaign/letters/message_text.h"

#include "common/text.h"

const char *const audience_names[] = {[AUDIENCE_SEAT] = "colleague",
                                      [AUDIENCE_SIDE] = "side",
                                      [AUDIENCE_UMPIRE] = "umpire",
                                      [AUDIENCE_ENEMY] = "enemy"};

gboolean
message_is_for(const Message *message, const Seat *seat)
{
    for (guint i = 0; i < message->recipients->len; i++)
        if (g_array_index(message->recipients, gint64, i) == seat->id)
            return TRUE;
    return FALSE;
}

gboolean
message_is_to(const Message *message, Audience audience)
{
    return g_str_equal(message->audience, audience_names[audience]) ||
           (audience == AUDIENCE_UMPIRE && g_str_equal(message->audience, MESSAGE_LATE_PROSE));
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

json_t *
messages_redact_json(Campaign *campaign, json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    g_autofree char *clean = messages_redact(campaign, text);
    free(text);
    json_decref(json);
    return json_loads(clean, 0, NULL);
}

char *
message_recipients(Campaign *campaign, const Message *message)
{
    if (message_is_to(message, AUDIENCE_UMPIRE))
        return g_strdup("the umpire");
    if (message_is_to(message, AUDIENCE_ENEMY))
        return g_strdup("the enemy's commander");
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < message->recipients->len; i++) {
        const Seat *seat =
            store_seat(campaign->store, g_array_index(message->recipients, gint64, i));
        if (seat != NULL)
            g_ptr_array_add(names, (gpointer)seat->name);
    }
    return text_list((const char *const *)names->pdata, "and");
}

json_t *
message_describe(Campaign *campaign, const Message *message)
{
    const Seat *from = store_author(campaign->store, message->seat, message->receipt);
    const Seat *holder = store_seat(campaign->store, message->seat);
    g_autofree char *to = message_recipients(campaign, message);
    return json_pack(
        "{s:s?, s:s?, s:s, s:s, s:b, s:b, s:b, s:b, s:b, s:b}", "from",
        from != NULL ? from->name : NULL, "answer_to", holder != NULL ? holder->name : NULL, "to",
        to, "text", message->text, "to_enemy", message_is_to(message, AUDIENCE_ENEMY), "to_side",
        message_is_to(message, AUDIENCE_SIDE), "to_umpire", message_is_to(message, AUDIENCE_UMPIRE),
        "waits_for_umpire", g_str_equal(message->state, MESSAGE_FOR_UMPIRE), "waits_for_turn",
        g_str_equal(message->state, MESSAGE_FOR_TURN), "stopped",
        g_str_equal(message->state, MESSAGE_STOPPED));
}

/* The umpire's notes to him, which are rulings. */
static void
add_notes(Campaign *campaign, const Seat *seat, int turn, json_t *messages)
{
    Store *store = campaign->store;
    const GPtrArray *rows = store_rulings(store, store_turn(store, campaign->row->id, turn));
    EACH (const RulingRow, row, rows)
        if (seat->id != 0 && row->seat == seat->id)
            json_array_append_new(messages,
                                  json_pack("{s:s, s:s}", "from", "The umpire", "text", row->note));
}

json_t *
messages_with_report(Campaign *campaign, const Seat *seat, int turn)
{
    Store *store = campaign->store;
    json_t *list = json_array();
    const GPtrArray *messages =
        store_messages_of_turn(store, store_turn(store, campaign->row->id, turn));
    EACH (const Message, message, messages)
        if (g_str_equal(message->state, MESSAGE_FOR_TURN) && message_is_for(message, seat))
            json_array_append_new(list, message_describe(campaign, message));
    add_notes(campaign, seat, turn, list);
    return list;
}
