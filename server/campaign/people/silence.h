/* silence.h - generals who stop writing.
 *
 * A silent general's standing orders run on. After the number of turns that "takeover" sets he is
 * relieved, and his troops fall to another (campaign/people/succession.h) until he writes again. A
 * turn whose report did not leave for him does not count. */
#pragma once
#include "campaign/core/seat.h"

/* In the campaign's settings: an object whose keys are the ids of the sides and formations that the
 * umpire has given to the staff. */
#define STAFF_SETTING "staff"

enum {
    SILENCE_USUAL_TURNS = 2,
};

/* TRUE if silence in the open turn counts towards a takeover. In such a turn the staff also has
 * whatever troops no general commands. */
gboolean silence_counts(const Campaign *campaign);

/* Counts who has missed the open turn, and relieves those who have missed too many. Call it as the
 * turn closes, after the staff has written. */
gboolean silence_reckon(Campaign *campaign, GError **error);

/* Takes the turns after this one out of each general's count, and undoes any relief that they
 * caused. Call it ahead of a rollback. */
gboolean silence_forget_after(Campaign *campaign, int turn, GError **error);

/* TRUE if the umpire has given the staff all of his command, so that nobody waits for him. */
gboolean silence_is_excused(const Campaign *campaign, const Seat *seat);

/* TRUE if he joined after the turn in review was played, as can be after a rollback. */
gboolean silence_joined_later(const Campaign *campaign, const Seat *seat);

/* Notes that a general or his deputy has written. If that gives him his troops back, it sets
 * "resumed" in `result` and tells those who were told that he had lost them. */
gboolean silence_break(Campaign *campaign, const Seat *seat, json_t *result, GError **error);

/* NULL, or a sentence on why the draft must wait for the umpire: too many generals did not write.
 */
char *silence_objection(Campaign *campaign);
