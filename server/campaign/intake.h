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

enum {
    /* A mail that the program has died over this often is set aside, so that the rest go on. */
    INTAKE_MAX_ATTEMPTS = 5,
};
#define INTAKE_SET_ASIDE "set aside"

/* For the organiser: the newest "mail" with what became of each; one's bytes; and making one that
 * was ignored or set aside wait again. */
json_t *intake_list(Home *home, int limit, GError **error);
GBytes *intake_show(Home *home, gint64 receipt, GError **error);
gboolean intake_retry(Home *home, gint64 receipt, GError **error);
