/* judge.h - testing a plan's conditions on what its general knows. */
#pragma once
#include "engine/plan/situation.h"

/* In this order, so that "and" is the least of its parts and "or" the greatest. */
typedef enum {
    TRUTH_NO,
    TRUTH_UNKNOWN, /* the place is out of sight, or the enemy is not seen well enough */
    TRUTH_YES,
} Truth;

/* Notes what later tests compare with: strengths, places reached and the enemy's distance. Call it
 * whenever the View has changed. */
void judge_observe(const Situation *now);

/* `seen` may be NULL. It receives, if it is empty, the enemies that a test has found. */
Truth judge(const Situation *now, const Condition *condition, GString *seen);

/* TRUE if any of the units (of Entity) stands in the hex, or has passed through it in this turn. */
gboolean judge_has_come(const Situation *now, const GPtrArray *units, Hex hex);

/* condition_describe() for a report, where "I" would be the server and not the general. */
char *condition_report(const Condition *condition, const Board *board);
