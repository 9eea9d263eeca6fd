/* story.h - an ended campaign, turn by turn: its orders, despatches, battles and rulings, and the
 * truth beside each side's belief. It holds no key or address, and no message that was for the
 * umpire or that he did not pass on. */
#pragma once
#include "campaign/core/campaign.h"
#include "report/replay.h"

typedef struct {
    json_t *context; /* for templates/mail/after-action.txt */
    ReplayPage *replay;
} Story;

/* `result` is from result_describe(). The seed must have been revealed. */
Story *story_gather(Campaign *campaign, json_t *result, GError **error);
void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)

/* The after-action report, and the replay. Each fails if it is past TEMPLATE_MAX_OUTPUT. */
GBytes *story_text(Campaign *campaign, const Story *story, GError **error);
GBytes *story_page(Campaign *campaign, const Story *story, GError **error);

/* A new list of the umpire's View of a turn and then each side's, which are borrowed. */
GPtrArray *story_views(Campaign *campaign, int turn, GError **error);
