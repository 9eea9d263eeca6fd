/* position.h - the stored truth: each turn's World, as drafted and as published. Front ends never
 * include this. */
#pragma once
#include "campaign/campaign.h"
#include "engine/world.h"

/* The World after a published turn, or the draft's. */
World *position_load(Campaign *campaign, int turn, GError **error);

/* Stores a new draft of the campaign's turn, and forgets the Views of the one before it. */
void position_draft(Campaign *campaign, const World *world, json_t *outcome);

/* Publishes the turn's newest draft, which is `world`, with every side's View of it. */
void position_publish(Campaign *campaign, const World *world);

/* Plays the campaign's turn from its orders and rulings, and stores the draft. */
gboolean position_adjudicate(Campaign *campaign, GError **error);

/* The orders (of Order) of the open or drafted turn, as they run. The umpire counts them from 1. */
GPtrArray *position_sequence(Campaign *campaign, GError **error);

/* Those that ran in the draft, after the rulings on them. */
GPtrArray *position_ran(Campaign *campaign, GError **error);

/* What became of a ruling in a draft: {"applied", "text"}, or NULL. */
json_t *position_effect(const DraftRow *draft, gint64 ruling);
