/* review_prose.h - the lines of a turn's mail that were no orders, for the umpire to read. */
#pragma once
#include "campaign/core/campaign.h"

/* Sets the review's "prose"; and "resent", for lines that their writer has since sent again as
 * orders of the `queue`. The two share one run of numbers. `board` is as the turn began. */
void review_add_prose(Campaign *campaign, const Board *board, const GPtrArray *queue,
                      json_t *review);
