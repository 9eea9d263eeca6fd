/* adjudicate.h - plays the campaign's turn from its orders and rulings. */
#pragma once
#include "campaign/core/position.h"

/* Plays the campaign's turn from its orders and rulings, and stores the draft. */
gboolean adjudicate(Campaign *campaign, GError **error);

/* The orders (of Order) of the open or drafted turn, as they run. The umpire counts them from 1. */
GPtrArray *adjudicate_sequence(Campaign *campaign, GError **error);

/* Plays the draft of the campaign's turn again from its stored orders, and stores nothing. */
Turn *adjudicate_again(Campaign *campaign, const DraftRow *draft, GError **error);
