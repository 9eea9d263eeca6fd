/* archive.h - whole copies of a store, and the files that a copy carries. See store/store.h.
 *
 * The files lie in an SQLite Archive table, so "sqlite3 -A" can extract them too. */
#pragma once
#include "store/store.h"

/* Overwrites one store file with another, in one transaction, while others may be using both.
 * Where `to` is not there it is made, private to its owner. Needs no transaction. */
gboolean store_copy(const char *from, const char *to, GError **error);

/* NULL if every page, index and constraint is in order; otherwise the first fault. */
const char *store_find_damage(Store *store);

typedef struct {
    const char *name;
} ArchivedFile;

void store_add_file(Store *store, const char *name, GBytes *bytes, gint64 now);
const GPtrArray *store_files(Store *store);
void store_drop_files(Store *store);

/* The caller frees this. */
GBytes *store_file(Store *store, const char *name);

/* Moves on every person's count of mail. */
void store_skip_counters(Store *store, int gap);

/* Whether a mail of that origin and size has been taken in. */
gboolean store_has_receipt(Store *store, const char *origin, gint64 size);
