#include "campaign/review.h"

#include "campaign/book.h"
#include "campaign/courier.h"
#include "campaign/draft.h"
#include "campaign/held.h"
#include "campaign/intake.h"
#include "campaign/messages.h"
#include "campaign/position.h"
#include "campaign/roster.h"
#include "engine/dice.h"
#include "report/map/chart.h"
#include "report/phrase.h"
#include "store/inputs.h"
#include "store/receipts.h"

static json_t *
describe_order(Campaign *campaign, const Board *board, const Order *order, guint place)
{
    const Seat *author = book_author(campaign, order);
    g_autofree char *understood = order_describe(order, board);
    return json_pack("{s:i, s:s?, s:s?, s:s, s:s?, s:s, s:o, s:b, s:b}", "place", (int)place,
                     "from", author != NULL ? author->address : order->author, "by",
                     author != NULL ? author->name : order->author, "side", order->side, "text",
                     order->text, "understood", understood, "order",
                     order_to_public_json(order, board), "carried", order->progress != NULL,
                     "ahead", order->ahead && order->progress == NULL);
}

/* Sets *sequence to the orders described. */
static json_t *
list_orders(Campaign *campaign, GPtrArray **sequence, GError **error)
{
    const View *before = campaign_view(campaign, campaign_published(campaign), NULL, error);
    *sequence = before != NULL ? position_sequence(campaign, error) : NULL;
    if (*sequence == NULL)
        return NULL;
    json_t *orders = json_array();
    EACH (const Order, order, *sequence)
        json_array_append_new(
            orders, describe_order(campaign, before->board, order, json_array_size(orders) + 1));
    json_t *result = campaign_summary(campaign, error);
    json_object_set_new(result, "orders", orders);
    return result;
}

json_t *
review_orders(Campaign *campaign, GError **error)
{
    if (campaign->row->phase != PHASE_REVIEW &&
        !campaign_require(campaign, PHASE_OPEN, "list orders", error))
        return NULL;
    g_autoptr(GPtrArray) sequence = NULL;
    return list_orders(campaign, &sequence, error);
}

static const char *
draft_text(Campaign *campaign, const char *key)
{
    const DraftRow *draft = store_draft(campaign->store, campaign_turn_id(campaign));
    return draft != NULL ? json_string_value(json_object_get(draft->outcome, key)) : NULL;
}

const char *
review_question(Campaign *campaign)
{
    return draft_text(campaign, "question");
}

static json_t *
list_rulings(const GPtrArray *rulings, const DraftRow *draft)
{
    json_t *list = json_array();
    EACH (const RulingRow, ruling, rulings) {
        const json_t *effect = position_effect(draft, ruling->id);
        json_array_append_new(
            list, json_pack("{s:I, s:s, s:s, s:s, s:b, s:O?}", "number", (json_int_t)ruling->id,
                            "text", ruling->text, "reason", ruling->reason, "by", ruling->author,
                            "applied", json_is_true(json_object_get(effect, "applied")), "effect",
                            json_object_get(effect, "text")));
    }
    return list;
}

json_t *
review_rulings(Campaign *campaign)
{
    gint64 turn = campaign_turn_id(campaign);
    return list_rulings(store_rulings(campaign->store, turn), store_draft(campaign->store, turn));
}

json_t *
review_rulings_waiting(Campaign *campaign)
{
    return list_rulings(store_rulings_waiting(campaign->store, campaign_turn_id(campaign)), NULL);
}

static json_t *
list_prose(Campaign *campaign)
{
    const CampaignRow *row = campaign->row;
    json_t *list = json_array();
    const GPtrArray *inputs = store_inputs(campaign->store, row->id, NULL, row->turn, row->turn);
    EACH (const Input, input, inputs) {
        const Seat *seat =
            g_str_equal(input->kind, INPUT_PROSE) ? store_seat(campaign->store, input->seat) : NULL;
        if (seat == NULL)
            continue;
        json_t *entry = json_pack("{s:s, s:s, s:s, s:I}", "by", seat->name, "from", seat->address,
                                  "side", seat->side, "receipt", (json_int_t)input->receipt);
        json_object_update(entry, input->json);
        json_array_append_new(list, entry);
    }
    return list;
}

static json_t *
describe_event(Campaign *campaign, const View *view, const Event *event)
{
    g_autofree char *text = phrase_event(campaign->home->templates, view->board, event);
    return json_pack("{s:s, s:s?, s:s, s:O?}", "event", event->type->name, "side", event->side,
                     "text", text, "args", event->args);
}

/* Files each event under the battles, its order, the urgent or the rest. */
static void
add_events(Campaign *campaign, const View *view, const GPtrArray *sequence, json_t *review)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < sequence->len; i++) {
        json_t *order = json_array_get(json_object_get(review, "orders"), i);
        json_object_set_new(order, "outcome", json_array());
        g_hash_table_insert(by_id, &((Order *)sequence->pdata[i])->id, order);
    }
    json_object_update_new(review, json_pack("{s:[], s:[], s:[]}", "battles", "urgent", "events"));
    EACH (const Event, event, view->events) {
        const json_t *order = g_hash_table_lookup(by_id, &event->order);
        json_t *entry = describe_event(campaign, view, event);
        json_t *list = json_object_get(review, event->type->urgent ? "urgent" : "events");
        if (event->type->topic == TOPIC_BATTLE && (order == NULL || event->side == NULL)) {
            list = json_object_get(review, "battles");
        } else if (order != NULL) {
            const char *side = json_string_value(json_object_get(order, "side"));
            json_object_set_new(
                entry, "foreign",
                json_boolean(event->side != NULL && !g_str_equal(event->side, side)));
            list = json_object_get(order, "outcome");
        }
        json_array_append_new(list, entry);
    }
}

static gboolean
has_any(const json_t *list, const char *key, gboolean value)
{
    size_t i = 0;
    json_t *item = NULL;
    json_array_foreach (list, i, item)
        if (json_is_true(json_object_get(item, key)) == value)
            return TRUE;
    return FALSE;
}

static gboolean
needs_umpire(const json_t *review)
{
    static const char *const lists[] = {"prose", "held", "silent", "bouncing", "urgent"};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        if (json_array_size(json_object_get(review, lists[i])) > 0)
            return TRUE;
    const json_t *messages = json_object_get(review, "messages");
    return json_is_string(json_object_get(review, "question")) ||
           json_is_true(json_object_get(review, "over")) ||
           json_integer_value(json_object_get(review, "set_aside")) > 0 ||
           has_any(json_object_get(review, "rulings"), "applied", FALSE) ||
           has_any(messages, "to_umpire", TRUE) || has_any(messages, "waits_for_umpire", TRUE);
}

static gboolean
add_people(Campaign *campaign, json_t *review, GError **error)
{
    json_auto_t *people = roster_list(campaign, error);
    json_t *silent = json_array();
    json_t *bouncing = json_array();
    size_t i = 0;
    json_t *person = NULL;
    json_array_foreach (people, i, person) {
        if (g_strcmp0(json_string_value(json_object_get(person, "progress")), "silent") == 0)
            json_array_append(silent, person);
        if (json_is_string(json_object_get(person, "bounce")))
            json_array_append(bouncing, person);
    }
    json_object_update_new(review, json_pack("{s:o, s:o}", "silent", silent, "bouncing", bouncing));
    return people != NULL;
}

/* Every die is in "rolls". Those rolled in bulk are counted in "bulk", so that a page need not list
 * them. */
static void
add_rolls(const World *world, json_t *review)
{
    enum {
        MAX_LISTED = 30
    };
    json_auto_t *counts = json_object();
    EACH (const Roll, roll, world->rolls)
        json_object_set_new(
            counts, roll->purpose,
            json_integer(json_integer_value(json_object_get(counts, roll->purpose)) + 1));
    json_t *bulk = json_array();
    const char *purpose = NULL;
    json_t *count = NULL;
    json_object_foreach (counts, purpose, count)
        if (json_integer_value(count) > MAX_LISTED)
            json_array_append_new(bulk,
                                  json_pack("{s:s, s:O}", "purpose", purpose, "count", count));
    json_t *list = json_array();
    EACH (const Roll, roll, world->rolls)
        json_array_append_new(
            list,
            json_pack("{s:s, s:s, s:i, s:i, s:b}", "purpose", roll->purpose, "subject",
                      roll->subject, "sides", roll->sides, "value", roll->value, "listed",
                      json_integer_value(json_object_get(counts, roll->purpose)) <= MAX_LISTED));
    json_object_update_new(review, json_pack("{s:o, s:o}", "rolls", list, "bulk", bulk));
}

json_t *
review_draft(Campaign *campaign, GError **error)
{
    const View *view = review_position(campaign, NULL, TRUE, error);
    g_autoptr(World) world =
        view != NULL ? position_load(campaign, campaign->row->turn, error) : NULL;
    g_autoptr(GPtrArray) sequence = NULL;
    json_auto_t *review = world != NULL ? list_orders(campaign, &sequence, error) : NULL;
    if (review == NULL || !add_people(campaign, review, error))
        return NULL;
    add_events(campaign, view, sequence, review);
    add_rolls(world, review);
    json_object_update_new(
        review,
        json_pack("{s:s?, s:s?, s:b, s:o, s:o, s:o, s:o}", "question", review_question(campaign),
                  "question_key", draft_text(campaign, "question_key"), "over", view->calendar.over,
                  "prose", list_prose(campaign), "held", held_list(campaign), "messages",
                  messages_list(campaign), "rulings", review_rulings(campaign)));
    json_object_set_new(review, "set_aside",
                        json_integer(store_count_outcome(campaign->store, INTAKE_SET_ASIDE)));
    json_object_set_new(review, "draft", json_integer(draft_number(campaign)));
    json_object_set_new(review, "waiting", review_rulings_waiting(campaign));
    json_object_set_new(review, "quiet", json_boolean(!needs_umpire(review)));
    return g_steal_pointer(&review);
}

static gboolean
has_umpire(Campaign *campaign)
{
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (const Seat, seat, seats)
        if (seat->side == NULL)
            return TRUE;
    return FALSE;
}

gboolean
review_mail(Campaign *campaign, GError **error)
{
    if (!has_umpire(campaign))
        return TRUE;
    const View *view = review_position(campaign, NULL, TRUE, error);
    json_t *review = view != NULL ? review_draft(campaign, error) : NULL;
    if (review == NULL)
        return FALSE;
    g_autoptr(GBytes) map = chart_paint(view, &(ChartRequest){0});
    Enclosure enclosure = {"draft.png", "image/png", "draft@umpire", map};
    json_object_set_new(review, "map", json_string(enclosure.cid));
    return courier_alert(campaign, "review", review, &enclosure, error);
}

const View *
review_position(Campaign *campaign, const char *side, gboolean draft, GError **error)
{
    if (draft && !campaign_require(campaign, PHASE_REVIEW, "see a draft", error))
        return NULL;
    if (side != NULL && (side = campaign_side(campaign, side, error)) == NULL)
        return NULL;
    return campaign_view(campaign, campaign_published(campaign) + (draft ? 1 : 0), side, error);
}
