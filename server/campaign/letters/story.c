#include "campaign/letters/story.h"

#include "campaign/core/order_log.h"
#include "campaign/core/outcome.h"
#include "campaign/core/position.h"
#include "campaign/letters/message_text.h"
#include "report/after_action.h"
#include "report/describe.h"
#include "report/letter.h"

GPtrArray *
story_views(Campaign *campaign, int turn, GError **error)
{
    const View *truth = campaign_view(campaign, turn, NULL, error);
    if (truth == NULL)
        return NULL;
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    g_ptr_array_add(views, (gpointer)truth);
    EACH (const Entity, side, board_all(truth->board, ENTITY_SIDE)) {
        const View *view = campaign_view(campaign, turn, side->id, error);
        if (view == NULL)
            return NULL;
        g_ptr_array_add(views, (gpointer)view);
    }
    return g_steal_pointer(&views);
}

/* The orders given for the turn, but not those carried over. A courier's is a despatch. */
static void
add_orders(Campaign *campaign, json_t *entry, const GPtrArray *queue, const View *truth)
{
    EACH (const Order, order, queue) {
        if (order->turn != truth->calendar.played)
            continue;
        const Seat *author = order_log_author(campaign, order);
        const Entity *side = board_find(truth->board, order->side);
        json_t *json = json_pack("{s:s?, s:s}", "side", side != NULL ? side->name : NULL, "from",
                                 author != NULL ? author->name : "the staff");
        gboolean letter = order->verb->role == VERB_COURIER;
        describe_put(json, "text",
                     letter ? g_strdup(order_text(order, "letter"))
                            : order_describe(order, truth->board));
        describe_put(json, "to", letter ? g_strdup(order_text(order, "to")) : NULL);
        describe_append(entry, letter ? "despatches" : "orders", json);
    }
}

static void
add_despatches(Campaign *campaign, json_t *entry, gint64 turn)
{
    const GPtrArray *messages = store_messages_of_turn(campaign->store, turn);
    EACH (const Message, message, messages) {
        if (message_is_to(message, AUDIENCE_UMPIRE) ||
            !(g_str_equal(message->state, MESSAGE_SENT) ||
              g_str_equal(message->state, MESSAGE_FOR_TURN)))
            continue;
        json_auto_t *json = message_describe(campaign, message);
        describe_append(entry, "despatches",
                        json_pack("{s:O, s:O, s:s}", "from", json_object_get(json, "from"), "to",
                                  json_object_get(json, "to"), "text", message->text));
    }
}

static json_t *
describe_turn(Campaign *campaign, GPtrArray *views, GError **error)
{
    const View *truth = g_ptr_array_steal_index(views, 0);
    gint64 turn = store_turn(campaign->store, campaign->row->id, truth->calendar.played);
    const DraftRow *draft = store_draft(campaign->store, turn);
    g_autoptr(GPtrArray) queue = position_orders(campaign, draft, FALSE, error);
    if (queue == NULL)
        return NULL;
    json_t *entry =
        after_action_turn(campaign->home->templates, truth, views, outcome_read(draft).battles);
    json_object_update_new(entry,
                           json_pack("{s:[], s:[], s:[]}", "orders", "despatches", "rulings"));
    add_orders(campaign, entry, queue, truth);
    add_despatches(campaign, entry, turn);
    const GPtrArray *rows = store_rulings(campaign->store, turn);
    EACH (const RulingRow, row, rows)
        describe_append(entry, "rulings",
                        json_pack("{s:s, s:s}", "text", row->text, "reason", row->reason));
    return messages_redact_json(campaign, entry);
}

Story *
story_gather(Campaign *campaign, json_t *result, GError **error)
{
    g_assert(campaign->row->revealed);
    json_t *turns = json_array();
    g_autoptr(Story) story = g_new(Story, 1);
    *story = (Story){json_pack("{s:s, s:s, s:O, s:o}", "title", campaign->scenario_data->title,
                               "campaign", campaign->row->name, "ending", result, "turns", turns),
                     replay_new()};
    for (int turn = 0; turn <= campaign_published(campaign); turn++) {
        g_hash_table_remove_all(campaign->views); /* or a long game would all be in memory */
        g_autoptr(GPtrArray) views = story_views(campaign, turn, error);
        if (views == NULL)
            return NULL;
        replay_add_turn(story->replay, views);
        if (turn > 0 && json_array_append_new(turns, describe_turn(campaign, views, error)) != 0)
            return NULL;
    }
    return g_steal_pointer(&story);
}

void
story_free(Story *story)
{
    json_decref(story->context);
    replay_free(story->replay);
    g_free(story);
}

static GBytes *
take_text(char *text)
{
    return text != NULL ? g_bytes_new_take(text, strlen(text)) : NULL;
}

GBytes *
story_text(Campaign *campaign, const Story *story, GError **error)
{
    return take_text(
        letter_render_text(campaign->home->templates, "after-action", story->context, error));
}

GBytes *
story_page(Campaign *campaign, const Story *story, GError **error)
{
    json_auto_t *data = messages_redact_json(campaign, replay_positions(story->replay));
    json_object_update(data, story->context);
    /* The page has the positions and the fights, so it needs neither in words. */
    json_t *turns = json_array(), *turn = NULL;
    size_t i = 0;
    json_array_foreach (json_object_get(story->context, "turns"), i, turn) {
        json_t *shorter = json_copy(turn);
        json_object_del(shorter, "sides");
        json_object_del(shorter, "battles");
        json_array_append_new(turns, shorter);
    }
    json_object_set_new(data, "turns", turns);
    return take_text(replay_page(story->replay, campaign->home->templates, data, error));
}
