/* intake.h - mail on its way in: stored raw, then read and acted on exactly once, in order of
 * receipt. Call these outside any transaction, under the intake lock (campaign/post.h). */
#pragma once
#include "campaign/home.h"

/* Stores a mail under the next receipt number and, in the same transaction, sets HOME_CURSOR unless
 * `cursor` is NULL. `oversize` says that `raw` is only the start of a mail past the size limit. */
gboolean intake_store(Home *home, GBytes *raw, gboolean oversize, const char *origin,
                      const char *cursor, GError **error);

/* Acts on every stored mail that is waiting. No mail can make it fail: only the store can, or a
 * worker that will not start, and then the rest go on waiting. */
gboolean intake_apply(Home *home, GError **error);
