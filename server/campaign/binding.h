/* binding.h - completes a parsed ruling with what only the campaign knows: the general whom a note
 * is for, the line of prose that is meant, and the orders that its text gives. */
#pragma once
#include "campaign/seat.h"
#include "engine/ruling.h"
#include "orders/tenure.h"

/* Orders are read and checked as a general's are, against their side's View. `queue` is the turn's.
 */
gboolean binding_complete(Campaign *campaign, Ruling *ruling, const Tenure *tenure,
                          const GPtrArray *queue, GError **error);

/* The turn's lines of prose (of Input, borrowed), which the umpire counts from 1. */
GPtrArray *binding_prose(Campaign *campaign);

/* Appends the notes that are for one general's report on a turn: {"from", "text"}. */
void binding_add_notes(Campaign *campaign, const Seat *seat, int turn, json_t *messages);
