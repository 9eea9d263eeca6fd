#include "campaign/turn/review_events.h"

#include "campaign/turn/battle_list.h"
#include "report/phrase.h"

/* Events that come of the umpire's own rulings are not urgent. */
static gboolean
needs_a_person(const Event *event)
{
    for (EngineEvent own = 0; own < ENGINE_EVENTS; own++)
        if (event->type == &engine_events[own])
            return own == ENGINE_EVENT_GAME_OVER;
    Topic topic = event->type->topic;
    return json_is_true(json_object_get(event->args, "freak")) ||
           (event->type->urgent &&
            (topic == TOPIC_CONDITION || topic == TOPIC_NOTE || topic == TOPIC_SCORE));
}

/* TRUE if an order's outcome ends with the same words, as told to another side. */
static gboolean
was_just_told(const json_t *outcome, const json_t *entry)
{
    const json_t *last = json_array_get(outcome, json_array_size(outcome) - 1);
    return json_equal(json_object_get(last, "text"), json_object_get(entry, "text")) &&
           !json_equal(json_object_get(last, "side"), json_object_get(entry, "side"));
}

/* `accounts` is the set of the events that the battles already tell. */
static void
file_event(GHashTable *accounts, const Event *event, const char *text, json_t *order,
           json_t *review)
{
    json_auto_t *entry = json_pack("{s:s, s:s?, s:s, s:O?}", "event", event->type->name, "side",
                                   event->side, "text", text, "args", event->args);
    gboolean account = g_hash_table_contains(accounts, event);
    if (needs_a_person(event)) {
        json_t *urgent = json_copy(entry);
        json_object_set_new(urgent, "is_battle", json_boolean(account));
        json_array_append_new(json_object_get(review, "urgent"), urgent);
    }
    if (account)
        return;
    if (order != NULL) {
        const char *side = json_string_value(json_object_get(order, "side"));
        gboolean foreign = event->side != NULL && !g_str_equal(event->side, side);
        json_object_set_new(entry, "foreign", json_boolean(foreign));
        if (!foreign && event->type->topic == TOPIC_FAILURE)
            json_object_update_missing_new(order, json_pack("{s:s}", "shortfall", text));
        json_t *outcome = json_object_get(order, "outcome");
        if (!was_just_told(outcome, entry))
            json_array_append(outcome, entry);
    } else if (!needs_a_person(event)) {
        json_array_append(json_object_get(review, "events"), entry);
    }
}

/* Every die is in "rolls". Those rolled in bulk are counted in "bulk", so that a page need not list
 * them. */
static void
add_rolls(const World *world, json_t *review)
{
    enum {
        MAX_LISTED = 30
    };
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Roll, roll, world->rolls) {
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, roll->purpose));
        g_hash_table_insert(counts, (char *)roll->purpose, GINT_TO_POINTER(count + 1));
    }
    g_autoptr(GHashTable) counted = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *bulk = json_array(), *list = json_array();
    EACH (const Roll, roll, world->rolls) {
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, roll->purpose));
        if (count > MAX_LISTED && g_hash_table_add(counted, (char *)roll->purpose))
            json_array_append_new(
                bulk, json_pack("{s:s, s:i}", "purpose", roll->purpose, "count", count));
        json_array_append_new(list, json_pack("{s:s, s:s, s:i, s:i, s:b}", "purpose", roll->purpose,
                                              "subject", roll->subject, "sides", roll->sides,
                                              "value", roll->value, "listed", count <= MAX_LISTED));
    }
    json_object_update_new(review, json_pack("{s:o, s:o}", "rolls", list, "bulk", bulk));
}

void
review_add_events(Campaign *campaign, const World *world, const GPtrArray *orders, json_t *review,
                  GPtrArray **battles)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    EACH (Order, order, orders) {
        json_t *entry = json_array_get(json_object_get(review, "orders"), order_index);
        json_object_set_new(entry, "outcome", json_array());
        g_hash_table_insert(by_id, &order->id, entry);
    }
    g_autoptr(GHashTable) accounts = g_hash_table_new(NULL, NULL);
    *battles = battle_list(campaign, world, accounts);
    json_t *listed = json_array();
    EACH (const ListedBattle, battle, *battles) {
        json_array_append(listed, battle->json);
        json_object_set(review, "loss_measure",
                        json_object_get(json_object_get(battle->json, "args"), "measure"));
    }
    json_object_update_new(review,
                           json_pack("{s:o, s:b, s:[], s:[]}", "battles", listed,
                                     "battles_unlisted", *battles == NULL, "urgent", "events"));
    EACH (const Event, event, world->events) {
        g_autofree char *text = phrase_event(campaign->home->templates, world->board, event);
        if (event->type != &engine_events[ENGINE_EVENT_ATTACKED])
            file_event(accounts, event, text, g_hash_table_lookup(by_id, &event->order), review);
    }
    add_rolls(world, review);
}
