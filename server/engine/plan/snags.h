/* snags.h - what may keep a side's plans waiting for ever, as far as its orders show. */
#pragma once
#include "engine/fog/view.h"

typedef struct Snags Snags;

/* `queue` (of Order) is the side's, as the general knows it. It and the View must outlive this. */
Snags *snags_new(const View *view, const GPtrArray *queue, gboolean has_umpire);
void snags_free(Snags *snags);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snags, snags_free)

/* A new list of sentences about the order in the queue that says the same as this one. */
GPtrArray *snags_of(const Snags *snags, const Order *order);
