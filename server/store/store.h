/* store.h - a home's SQLite file, and transactions on it. Its tables are described in schema/.
 *
 * Every other call of the store must be made inside a transaction. None of them reports a failure:
 * the first is remembered, later calls do nothing and find nothing, and store_end() reports it and
 * undoes the whole. Rows, lists of rows, and the texts and JSON in them belong to the store, and
 * last until the outermost transaction ends. Times are Unix seconds; an id or a time of 0 is none.
 * A Store serves one thread. */
#pragma once
#include <glib.h>
#include <jansson.h>

#define STORE_FILE "umpire.db"

#define STORE_ERROR (store_error_quark())
typedef enum {
    STORE_ERROR_FAILED,   /* the file or the disk: the same change may yet succeed */
    STORE_ERROR_LOCKED,   /* another connection would not give way in time */
    STORE_ERROR_REJECTED, /* the change breaks a rule of the schema */
} StoreError;
GQuark store_error_quark(void);

typedef struct Store Store;

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
} Access;

/* Opens the file, or with `create` makes it. An older format is first copied to
 * PATH.vN.backup and then migrated; a newer one, or another program's, is refused untouched. */
Store *store_open(const char *path, gboolean create, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* How long to wait for another connection's lock: 30 seconds unless set. */
void store_set_patience(Store *store, int milliseconds);

/* Frees what it has cached of the file. */
void store_shrink(Store *store);

/* Transactions nest: an inner one can be undone alone, and is final only with the outermost. */
void store_begin(Store *store, Access access);

/* Keeps the transaction's changes if `keep` is set, and otherwise undoes them. Returns `keep`,
 * unless the store has failed: then its error takes the place of any that *error holds. */
gboolean store_end(Store *store, gboolean keep, GError **error);

/* Small texts of the home's, by name. Setting NULL removes one. */
const char *store_value(Store *store, const char *name);
void store_set_value(Store *store, const char *name, const char *value);

/* Fails the transaction, because something that was stored cannot be read back. */
void store_note_damage(Store *store, const char *problem);
