/* review_summary.h - what the short review and the desk lead with, picked from the whole review. */
#pragma once
#include <jansson.h>

/* Adds "needs": all that waits for a word from the umpire, with what stops the turn first. Each
 * item has its number as "item", and its "kind". That names the field, also a field of the review,
 * of which it holds one entry. The fields of the other kinds are null. */
void review_add_needs(json_t *review);

/* A new list of those of the review's "needs" that came in after that receipt. */
json_t *review_needs_after(const json_t *review, json_int_t receipt);

/* Adds "writers", with the "count" of each one's orders and the runs of their "places". Marks as
 * "listed" the orders that the short review shows, and adds whether those are "all_listed". */
void review_summarize_orders(json_t *review);
