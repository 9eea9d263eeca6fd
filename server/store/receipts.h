/* receipts.h - all that comes in, by mail or shell, in one sequence. See store/store.h. */
#pragma once
#include "store/store.h"

/* The outcome of mail that could not be read or acted on, and waits for the organiser. */
#define RECEIPT_SET_ASIDE "set aside"

enum {
    /* Junk is kept while it is within all three. */
    JUNK_MAX_COUNT = 500,
    JUNK_MAX_BYTES = 50 << 20,
    JUNK_MAX_DAYS = 30,
};

typedef struct {
    gint64 id;
    gint64 received;
    const char *origin;
    gboolean oversize;
    int attempts;

    /* Learnt by reading it. */
    const char *outcome; /* NULL while it waits */
    gboolean junk;
    gint64 person; /* whose it was proved to be */
    const char *sender;
    const char *subject;
    const char *fingerprint;
} Receipt;

/* Adds it as waiting, and sets receipt->id. */
void store_add_receipt(Store *store, Receipt *receipt, GBytes *raw);

/* Saves the attempts, and what was learnt. */
void store_save_receipt(Store *store, const Receipt *receipt);

Receipt *store_receipt(Store *store, gint64 id);
Receipt *store_first_waiting(Store *store);
Receipt *store_receipt_from(Store *store, const char *origin, const char *outcome);

/* The newest, oldest first. */
const GPtrArray *store_receipts(Store *store, int limit);

/* The caller frees this. */
GBytes *store_raw(Store *store, gint64 receipt);

/* Keeps what was newly written in a mail that is proved to be receipt->person's. */
void store_add_written(Store *store, const Receipt *receipt, const char *text);

/* The texts of his last few mails, held ones too, but for the very long. The caller frees this. */
GPtrArray *store_written(Store *store, gint64 person);

/* The start of the last that he wrote after that receipt, or NULL. It is empty for a mail that
 * is held or has a message to the umpire, who is shown those anyway. */
const char *store_written_after(Store *store, gint64 person, gint64 after);

/* TRUE if another mail that is no junk has its fingerprint. */
gboolean store_is_duplicate(Store *store, const Receipt *receipt);

int store_count_received(Store *store, gint64 person, gint64 since, gint64 now);
int store_count_outcome(Store *store, const char *outcome);

void store_expire_junk(Store *store, gint64 now);
