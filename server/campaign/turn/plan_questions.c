#include "campaign/turn/plan_questions.h"

#include "campaign/core/order_log.h"
#include "campaign/core/outcome.h"
#include "campaign/core/timing.h"
#include "campaign/turn/play.h"
#include "common/error.h"
#include "common/json/json_get.h"
#include "engine/turn/turn.h"

static gboolean
is_set(const json_t *entry, const char *key)
{
    return json_is_true(json_object_get(entry, key));
}

static json_t *
find_entry(const json_t *list, const PlanQuestion *question)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        if (json_integer_value(json_object_get(entry, "order")) == question->order &&
            g_strcmp0(json_text_of(entry, "text"), question->text) == 0)
            return entry;
    }
    return NULL;
}

/* Where the sides take turns, a plan asks in every second one. */
static gboolean
was_asked_before(Campaign *campaign, const PlanQuestion *question)
{
    const CampaignRow *row = campaign->row;
    for (int turn = MAX(row->turn - 2, 1); turn < row->turn; turn++) {
        Outcome outcome =
            outcome_read(store_draft(campaign->store, store_turn(campaign->store, row->id, turn)));
        if (is_set(find_entry(outcome.questions, question), "asked"))
            return TRUE;
    }
    return FALSE;
}

static json_t *
new_entry(Campaign *campaign, const Turn *turn, const PlanQuestion *question, size_t number)
{
    json_t *entry = json_pack("{s:I, s:I, s:s, s:b}", "number", (json_int_t)number, "order",
                              (json_int_t)question->order, "text", question->text, "new",
                              !was_asked_before(campaign, question));
    EACH (const Order, order, turn->orders) {
        if (order->id != question->order)
            continue;
        const Seat *author = order_log_author(campaign, order);
        g_autofree char *unit = board_describe_force(turn->board, order->subject);
        json_object_update_new(entry,
                               json_pack("{s:s?, s:s?, s:s, s:s?}", "by",
                                         author != NULL ? author->name : order->author, "from",
                                         author != NULL ? author->address : order->author, "side",
                                         order->side, "unit", unit));
    }
    return entry;
}

/* One that an earlier draft asked keeps its entry, so that no other takes its number. */
json_t *
plan_questions_to_json(Campaign *campaign, const Turn *turn)
{
    const json_t *earlier = outcome_current(campaign).questions;
    json_t *list = earlier != NULL ? json_deep_copy(earlier) : json_array();
    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_set_new(json_array_get(list, i), "asked", json_false());
    EACH (const PlanQuestion, question, turn->plan_questions) {
        json_t *entry = find_entry(list, question);
        if (entry == NULL) {
            entry = new_entry(campaign, turn, question, json_array_size(list) + 1);
            json_array_append_new(list, entry);
        }
        const char *answer = !question->answered ? NULL : question->yes ? "yes" : "no";
        json_object_update_new(entry, json_pack("{s:b, s:s, s:s?}", "asked", TRUE, "key",
                                                question->key, "answer", answer));
    }
    return list;
}

json_t *
plan_questions_list(Campaign *campaign)
{
    const json_t *stored = outcome_current(campaign).questions;
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(stored); i++) {
        json_auto_t *entry = json_copy(json_array_get(stored, i));
        if (is_set(entry, "asked"))
            json_array_append(list, entry);
        json_object_del(entry, "asked");
        json_object_del(entry, "order");
    }
    return list;
}

gboolean
plan_questions_need_umpire(Campaign *campaign)
{
    json_auto_t *list = plan_questions_list(campaign);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (is_set(entry, "new") && json_text_of(entry, "answer") == NULL)
            return timing_has_umpire(campaign);
    }
    return FALSE;
}

json_t *
plan_questions_answer(Campaign *campaign, int number, gboolean yes, const char *reason,
                      GError **error)
{
    if (!campaign_require(campaign, PHASE_REVIEW, "answer a plan's question", error))
        return NULL;
    const json_t *entry = json_array_get(outcome_current(campaign).questions, (size_t)number - 1);
    if (!is_set(entry, "asked")) {
        refuse(error, "This draft has no question %d. The review lists those that it has.", number);
        return NULL;
    }
    g_autofree char *ruling =
        g_strdup_printf("answer %s: %s", json_text_of(entry, "key"), yes ? "yes" : "no");
    g_autofree char *asked =
        g_strdup_printf(RULING_PLAN_ASKS "%s (question %d)", json_text_of(entry, "text"), number);
    return play_override(campaign, ruling, reason != NULL ? reason : asked, error);
}
