/* tie_break.h - uses dice to put simultaneous orders in sequence.
 *
 * The rolls, or "lots", are JSON, as drafts and records keep them: a list with a roll for each
 * general ("purpose", "subject", "sides" and "value") and the ids of his "orders". A general's roll
 * depends on the turn and on him alone, so nobody's mail moves another's. */
#pragma once
#include "engine/model/order.h"

/* Rolls the lots. `subjects` names the general of each order in the queue, or has NULL for an order
 * that takes no part. */
json_t *tie_break_roll(const char *seed, int turn, const GPtrArray *queue,
                       const GPtrArray *subjects);

/* Moves the lots' orders to the head of a queue: the lowest roll first, a tie by subject, and each
 * general's as he gave them. The rest keep their order. `lots` may be NULL. */
void tie_break_apply(const json_t *lots, GPtrArray *queue);
