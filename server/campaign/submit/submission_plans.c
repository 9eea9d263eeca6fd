/* submission_plans.c - what a general is told of the plans that his text gives. */
#include "campaign/core/timing.h"
#include "campaign/submit/submission_lines.h"
#include "common/json/json_list.h"
#include "engine/plan/snags.h"
#include "report/phrase.h"
#include "report/plan_data.h"

void
submission_describe_plan(SubmissionRun *run, const Order *order, const GPtrArray *queue)
{
    const Board *board = run->view->board;
    json_t *details = run->entry->details;
    json_t *outline = plan_data_outline(board, order);
    if (outline != NULL)
        json_object_set_new(details, "plan", outline);
    if (json_array_size(json_object_get(details, "forecast")) > 0)
        json_object_set_new(run->result->details, "plans_forecast", json_true());
    g_autoptr(GPtrArray) tests = plan_all_tests(order->plan);
    if (tests->len > 0 && json_object_get(run->result->details, "plans_tested") == NULL) {
        g_autoptr(GPtrArray) events = events_new();
        const Event *event =
            events_add(events, &engine_events[ENGINE_EVENT_PLANS_TESTED], order->side, NULL);
        g_autofree char *text = phrase_event(run->campaign->home->templates, board, event);
        json_object_set_new(run->result->details, "plans_tested", json_string(text));
    }
    GivenPlan given = {run->entry, order_copy(order), g_ptr_array_ref((GPtrArray *)queue)};
    g_array_append_val(run->plans, given);
}

void
submission_warn_of_plans(const SubmissionRun *run)
{
    g_autoptr(GHashTable) by_queue =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)snags_free);
    for (guint i = 0; i < run->plans->len; i++) {
        const GivenPlan *given = &g_array_index(run->plans, GivenPlan, i);
        if (!g_hash_table_contains(by_queue, given->queue))
            g_hash_table_insert(
                by_queue, given->queue,
                snags_new(run->view, given->queue, timing_has_umpire(run->campaign)));
        g_autoptr(GPtrArray) warnings =
            snags_of(g_hash_table_lookup(by_queue, given->queue), given->order);
        if (warnings->len == 0)
            continue;
        json_object_set_new(given->entry->details, "warnings", json_from_texts(warnings));
        json_object_set_new(run->result->details, "warned", json_true());
    }
}
