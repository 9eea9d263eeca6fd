#include "campaign/core/outcome.h"

#include "common/json/json_get.h"

Outcome
outcome_read(const DraftRow *draft)
{
    const json_t *json = draft != NULL ? draft->outcome : NULL;
    return (Outcome){.question = json_text_of(json, "question"),
                     .question_key = json_text_of(json, "question_key"),
                     .asked = json_object_get(json, "asked"),
                     .played_out = json_is_true(json_object_get(json, "played_out")),
                     .table = json_object_get(json, "table"),
                     .effects = json_object_get(json, "effects"),
                     .battles = json_object_get(json, "battles"),
                     .lots = json_object_get(json, "lots"),
                     .questions = json_object_get(json, "questions"),
                     .generals = json_object_get(json, "generals")};
}

Outcome
outcome_current(const Campaign *campaign)
{
    return outcome_read(store_draft(campaign->store, campaign_turn_id(campaign)));
}

json_t *
outcome_to_json(const Outcome *outcome)
{
    return json_pack("{s:O*, s:O*, s:O*, s:s*, s:s*, s:O*, s:O*, s:O*, s:O*, s:o*}", "effects",
                     outcome->effects, "battles", outcome->battles, "table", outcome->table,
                     "question", outcome->question, "question_key", outcome->question_key, "lots",
                     json_array_size(outcome->lots) > 0 ? outcome->lots : NULL, "questions",
                     json_array_size(outcome->questions) > 0 ? outcome->questions : NULL,
                     "generals", json_array_size(outcome->generals) > 0 ? outcome->generals : NULL,
                     "asked", json_array_size(outcome->asked) > 0 ? outcome->asked : NULL,
                     "played_out", outcome->played_out ? json_true() : NULL);
}

/* A draft of the store's first format has only its one question. */
json_t *
outcome_open_questions(const Outcome *outcome)
{
    if (outcome->asked != NULL)
        return json_copy(outcome->asked);
    return outcome->question == NULL || outcome->table != NULL
               ? json_array()
               : json_pack("[{s:s, s:s}]", "question", outcome->question, "question_key",
                           outcome->question_key);
}

RulingEffect
outcome_effect(const Outcome *outcome, gint64 ruling)
{
    size_t i = 0;
    json_t *effect = NULL;
    json_array_foreach (outcome->effects, i, effect)
        if (json_integer_value(json_object_get(effect, "ruling")) == ruling)
            return (RulingEffect){json_is_true(json_object_get(effect, "applied")),
                                  json_text_of(effect, "text")};
    return (RulingEffect){0};
}

int
draft_number(const Campaign *campaign)
{
    return campaign->row->phase == PHASE_REVIEW
               ? store_draft_number(campaign->store, campaign->row->id, campaign_turn_id(campaign))
               : 0;
}
