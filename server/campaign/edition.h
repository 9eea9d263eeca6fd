/* edition.h - the letters to the readers of one View. All that they need of the store is gathered
 * first; then they are written by a job, while the caller queues those that are ready. */
#pragma once
#include "campaign/seat.h"
#include "report/report.h"

typedef Letter *(*Write)(const Reporter *reporter, const Recipient *reader, GError **error);

typedef struct Edition Edition;

/* The View must stay as it is for as long as the Edition lasts. */
Edition *edition_new(Campaign *campaign, const View *view, Write write, GError **error);
void edition_free(Edition *edition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_free)

/* `reader` holds what only the caller knows. Its `earlier` is kept, and the rest borrowed. */
void edition_add(Campaign *campaign, Edition *edition, const Seat *seat, Recipient reader);

/* After this, no reader can be added. */
void edition_start(Edition *edition);

/* Waits for the next reader's letter, in the order in which they were added. */
Letter *edition_next(Edition *edition, GError **error);
