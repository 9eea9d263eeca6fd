/* plan_questions.h - the conditions of plans that only the umpire can judge.
 *
 * Each has a number that lasts through the turn's drafts. None holds up the turn: unanswered is no.
 * One needs the umpire only in the turn when it is first asked. */
#pragma once
#include "campaign/core/campaign.h"

typedef struct Turn Turn;

/* For Outcome.questions of the draft that the turn is about to become. */
json_t *plan_questions_to_json(Campaign *campaign, const Turn *turn);

/* Those of the draft, for the review: each with its "number", the "by", "from", "side" and "unit"
 * of its order, its "text", whether it is "new", and any "answer". */
json_t *plan_questions_list(Campaign *campaign);

/* TRUE if the draft has a new one that is not answered. */
gboolean plan_questions_need_umpire(Campaign *campaign);

/* Records the answer as a ruling, and returns what play_override() does. */
json_t *plan_questions_answer(Campaign *campaign, int number, gboolean yes, const char *reason,
                              GError **error);
