/* review_events.h - a draft's events and dice, sorted for the umpire's review. */
#pragma once
#include "campaign/core/campaign.h"
#include "engine/fog/world.h"

/* Gives each of the review's "orders", which are `orders` (of Order), its "outcome" and any
 * "shortfall". Adds the "urgent" events (freak results, lost units, and notes between the sides),
 * the "battles" (see campaign/turn/battle_list.h), the other "events", and all the "rolls". Sets
 * *battles to what battle_list() gives. */
void review_add_events(Campaign *campaign, const World *world, const GPtrArray *orders,
                       json_t *review, GPtrArray **battles);
