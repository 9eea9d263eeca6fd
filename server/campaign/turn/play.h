/* play.h - a campaign's course: set-up, then turns that open, close into a draft and are published,
 * then the end. Unless it says otherwise, each call returns campaign_summary(). */
#pragma once
#include "campaign/core/campaign.h"

enum {
    PLAY_MAX_NAME = 40,
    PLAY_MAX_SEED = 1000,
};

/* The campaign's name, title, phase, turn, the turn's label and any deadline, any schedule, whether
 * it is paused, and when a draft "publishes". */
json_t *campaign_summary(Campaign *campaign, GError **error);

/* In a transaction of its own. `seed` may be NULL, for a random one, and `fog` for the scenario's.
 * Adds "sides" and the dice's "commitment". */
json_t *play_new(Home *home, const char *name, const char *scenario, const char *seed,
                 const char *fog, GError **error);

json_t *play_start(Campaign *campaign, GError **error);

/* Mails the review to the umpires. Take in the waiting mail first. After a practice turn
 * (campaign/turn/practice.h) it opens turn 1 instead, and adds "practised". */
json_t *play_close(Campaign *campaign, GError **error);

/* For a caller who will publish a quiet draft (campaign/turn/carry_on.h) himself: it has no review.
 */
json_t *play_close_quietly(Campaign *campaign, GError **error);

/* Returns its "number", the "ruling" in full, its "effect", the "changes" to the draft, the new
 * "draft" with its "rulings", and its "question" if it has one. One for this draft alone that would
 * not apply is refused. While the turn is open, the text must say for which turns it is meant (see
 * orders/rulings/ruling_duration.h), and the result is a "preview". */
json_t *play_override(Campaign *campaign, const char *text, const char *reason, GError **error);

/* Returns likewise. This, play_override() and play_publish() heed campaign->draft_read. */
json_t *play_withdraw(Campaign *campaign, gint64 number, const char *reason, GError **error);

/* Acts on held mail, tells the general, and adjudicates a draft again. Returns
 * submission_to_json(). */
json_t *play_admit(Campaign *campaign, gint64 id, GError **error);

/* Likewise takes for a general a reading that he was offered, by its number in the review. With 0
 * it is the only one that there is. */
json_t *play_adopt(Campaign *campaign, int number, GError **error);

/* Refuses a reason that is blank or NULL. */
gboolean play_check_reason(const char *reason, GError **error);

/* Adds the turn "published" and, if that ended the game, "over" and any "winner". */
json_t *play_publish(Campaign *campaign, GError **error);

/* Adds the number of unsent reports "cancelled", and the later rulings that have "lapsed". Later
 * turns' orders become held mail. */
json_t *play_rollback(Campaign *campaign, int turn, const char *reason, GError **error);

/* Adds the "seed", "salt" and "commitment", and mails them to everyone with the after-action
 * report. A draft is left unpublished. */
json_t *play_end(Campaign *campaign, GError **error);
