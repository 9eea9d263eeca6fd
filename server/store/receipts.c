#include "store/receipts.h"

#include "store/query.h"

#define SELECT_RECEIPT                                                                             \
    "SELECT id, received, origin, oversize, attempts, outcome, junk, person, sender, subject, "    \
    "fingerprint FROM receipt "
static const Shape receipt_shape = {
    sizeof(Receipt),
    {COLUMN(Receipt, id), COLUMN(Receipt, received), COLUMN(Receipt, origin),
     COLUMN(Receipt, oversize), COLUMN(Receipt, attempts), COLUMN(Receipt, outcome),
     COLUMN(Receipt, junk), COLUMN(Receipt, person), COLUMN(Receipt, sender),
     COLUMN(Receipt, subject), COLUMN(Receipt, fingerprint)}};

void
store_add_receipt(Store *store, Receipt *receipt, GBytes *raw)
{
    receipt->id = query_run(
        store, "INSERT INTO receipt (received, origin, size, oversize) VALUES (?, ?, ?, ?)", "lsli",
        receipt->received, receipt->origin, (gint64)g_bytes_get_size(raw), receipt->oversize);
    query_run(store, "INSERT INTO raw VALUES (?, ?)", "lb", receipt->id, raw);
}

void
store_save_receipt(Store *store, const Receipt *receipt)
{
    query_run(store,
              "UPDATE receipt SET attempts = ?, outcome = ?, junk = ?, person = ?, sender = ?, "
              "subject = ?, fingerprint = ? WHERE id = ?",
              "isinsssl", receipt->attempts, receipt->outcome, receipt->junk, receipt->person,
              receipt->sender, receipt->subject, receipt->fingerprint, receipt->id);
}

Receipt *
store_receipt(Store *store, gint64 id)
{
    return query_row(store, &receipt_shape, SELECT_RECEIPT "WHERE id = ?", "l", id);
}

Receipt *
store_first_waiting(Store *store)
{
    return query_row(store, &receipt_shape,
                     SELECT_RECEIPT "WHERE outcome IS NULL ORDER BY id LIMIT 1", "");
}

Receipt *
store_receipt_from(Store *store, const char *origin, const char *outcome)
{
    return query_row(store, &receipt_shape,
                     SELECT_RECEIPT "WHERE outcome = ? AND origin = ? ORDER BY id DESC LIMIT 1",
                     "ss", outcome, origin);
}

const GPtrArray *
store_receipts(Store *store, int limit)
{
    return query_rows(store, &receipt_shape,
                      "SELECT * FROM (" SELECT_RECEIPT "ORDER BY id DESC LIMIT ?) ORDER BY id", "i",
                      limit);
}

GBytes *
store_raw(Store *store, gint64 receipt)
{
    return query_bytes(store, "SELECT bytes FROM raw WHERE receipt = ?", "l", receipt);
}

void
store_add_written(Store *store, const Receipt *receipt, const char *text)
{
    query_run(store, "INSERT OR REPLACE INTO written VALUES (?, ?, ?)", "lls", receipt->id,
              receipt->person, text);
}

static gboolean
add_text(sqlite3_stmt *row, gpointer texts)
{
    g_ptr_array_add(texts, g_strdup((const char *)sqlite3_column_text(row, 0)));
    return TRUE;
}

GPtrArray *
store_written(Store *store, gint64 person)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    query_each(store, add_text, texts,
               "SELECT text FROM (SELECT text FROM written WHERE person = ?1 "
               "ORDER BY receipt DESC LIMIT 20) WHERE length(text) < 16384 "
               "UNION SELECT text FROM (SELECT text FROM hold WHERE seat = "
               "(SELECT seat FROM person WHERE id = ?1) ORDER BY id DESC LIMIT 5) "
               "WHERE length(text) < 16384",
               "l", person);
    return texts;
}

const char *
store_written_after(Store *store, gint64 person, gint64 after)
{
    return query_text(store,
                      "SELECT iif(receipt IN (SELECT receipt FROM hold WHERE settled IS NULL UNION "
                      "SELECT receipt FROM message WHERE state = 'unanswered'), '', "
                      "trim(substr(text, 1, 500), char(10, 32))) FROM written "
                      "WHERE person = ? AND receipt > ? ORDER BY receipt DESC LIMIT 1",
                      "ll", person, after);
}

gboolean
store_is_duplicate(Store *store, const Receipt *receipt)
{
    return query_number(store,
                        "SELECT 1 FROM receipt WHERE fingerprint = ? AND NOT junk AND id <> ?",
                        "sl", receipt->fingerprint, receipt->id) != 0;
}

int
store_count_received(Store *store, gint64 person, gint64 since, gint64 now)
{
    return (int)query_number(
        store, "SELECT count(*) FROM receipt WHERE person = ? AND received > ? AND received <= ?",
        "lll", person, since, now);
}

int
store_count_outcome(Store *store, const char *outcome)
{
    return (int)query_number(store, "SELECT count(*) FROM receipt WHERE outcome IS ?", "s",
                             outcome);
}

void
store_expire_junk(Store *store, gint64 now)
{
    gint64 last = query_number(
        store,
        "SELECT max(id) FROM (SELECT id, received, count(*) OVER newer AS mails, "
        "sum(size) OVER newer AS bytes FROM receipt WHERE junk WINDOW newer AS (ORDER BY id DESC)) "
        "WHERE mails > ? OR bytes > ? OR received < ?",
        "iil", JUNK_MAX_COUNT, JUNK_MAX_BYTES, now - JUNK_MAX_DAYS * 86400L);
    query_run(store,
              "DELETE FROM raw WHERE receipt IN (SELECT id FROM receipt WHERE junk AND id <= ?)",
              "l", last);
    query_run(store, "DELETE FROM receipt WHERE junk AND id <= ?", "l", last);
}
