#include "campaign/intake.h"

#include "campaign/campaign.h"
#include "campaign/triage.h"
#include "common/clock.h"
#include "common/error.h"
#include "mail/worker.h"

gboolean
intake_store(Home *home, GBytes *raw, gboolean oversize, const char *origin, const char *cursor,
             GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(origin, -1);
    store_begin(home->store, ACCESS_WRITE);
    store_add_receipt(home->store,
                      &(Receipt){.received = clock_now(), .origin = valid, .oversize = oversize},
                      raw);
    if (cursor != NULL)
        store_set_value(home->store, HOME_CURSOR, cursor);
    return store_end(home->store, TRUE, error);
}

/* Counts an attempt on the first waiting mail, before anything reads it. *id is 0 if none waits,
 * and *raw is NULL if it has had all its attempts. */
static gboolean
claim_next(Store *store, gint64 *id, GBytes **raw, GError **error)
{
    store_begin(store, ACCESS_WRITE);
    Receipt *receipt = store_first_waiting(store);
    *id = receipt != NULL ? receipt->id : 0;
    if (receipt != NULL) {
        if (receipt->attempts++ < INTAKE_MAX_ATTEMPTS) {
            *raw = store_raw(store, receipt->id);
        } else {
            receipt->outcome = INTAKE_SET_ASIDE;
            g_warning("mail %" G_GINT64_FORMAT " is set aside after %d attempts", *id,
                      INTAKE_MAX_ATTEMPTS);
        }
        store_save_receipt(store, receipt);
    }
    return store_end(store, TRUE, error);
}

/* An attempt that the machine spoilt is not held against the mail. */
static void
refund_attempt(Store *store, gint64 id)
{
    store_begin(store, ACCESS_WRITE);
    Receipt *receipt = store_receipt(store, id);
    if (receipt != NULL) {
        receipt->attempts--;
        store_save_receipt(store, receipt);
    }
    store_end(store, TRUE, NULL);
}

static void
settle(Home *home, Receipt *receipt, const Reading *reading)
{
    g_autoptr(GError) fault = NULL;
    receipt->sender = reading->from;
    receipt->subject = reading->subject;
    receipt->fingerprint = reading->fingerprint;
    store_begin(home->store, ACCESS_WRITE);
    if (!store_end(home->store, triage_mail(home, receipt, reading, &fault), &fault)) {
        g_warning("mail %" G_GINT64_FORMAT " could not be acted on: %s", receipt->id,
                  fault->message);
        receipt->outcome = INTAKE_SET_ASIDE;
        receipt->junk = FALSE;
        receipt->fingerprint = NULL;
    } else {
        g_info("mail %" G_GINT64_FORMAT " from %s: %s", receipt->id,
               reading->from != NULL ? reading->from : "nobody", receipt->outcome);
    }
    store_save_receipt(home->store, receipt);
    if (receipt->junk)
        store_expire_junk(home->store, clock_now());
}

static gboolean
apply(Home *home, gint64 id, GBytes *raw, GError **error)
{
    g_autoptr(Reading) reading = mail_worker_read(home->worker, raw, error);
    if (reading == NULL)
        return FALSE;
    store_begin(home->store, ACCESS_WRITE);
    Receipt *receipt = store_receipt(home->store, id);
    if (receipt != NULL && receipt->outcome == NULL)
        settle(home, receipt, reading);
    return store_end(home->store, TRUE, error);
}

gboolean
intake_apply(Home *home, GError **error)
{
    for (;;) {
        gint64 id = 0;
        g_autoptr(GBytes) raw = NULL;
        if (!claim_next(home->store, &id, &raw, error))
            return FALSE;
        if (id == 0)
            return TRUE;
        g_autoptr(GError) fault = NULL;
        if (raw == NULL || apply(home, id, raw, &fault))
            continue;
        if (g_error_matches(fault, STORE_ERROR, STORE_ERROR_REJECTED)) {
            g_warning("mail %" G_GINT64_FORMAT ": %s", id, fault->message);
            continue;
        }
        refund_attempt(home->store, id);
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
}

json_t *
intake_list(Home *home, int limit, GError **error)
{
    json_auto_t *list = json_array();
    store_begin(home->store, ACCESS_READ);
    const GPtrArray *receipts = store_receipts(home->store, limit);
    EACH (const Receipt, receipt, receipts)
        json_array_append_new(
            list, json_pack("{s:I, s:o, s:s, s:s?, s:s?, s:s}", "receipt", (json_int_t)receipt->id,
                            "received", home_time(home, receipt->received), "origin",
                            receipt->origin, "from", receipt->sender, "subject", receipt->subject,
                            "outcome", receipt->outcome != NULL ? receipt->outcome : "waiting"));
    return store_end(home->store, TRUE, error) ? json_pack("{s:O}", "mail", list) : NULL;
}

static gboolean
refuse_unknown(gint64 receipt, GError **error)
{
    return refuse(error, "There is no mail %" G_GINT64_FORMAT ". \"umpire inbox\" lists it.",
                  receipt);
}

GBytes *
intake_show(Home *home, gint64 receipt, GError **error)
{
    store_begin(home->store, ACCESS_READ);
    g_autoptr(GBytes) raw = store_raw(home->store, receipt);
    gboolean found = raw != NULL || refuse_unknown(receipt, error);
    return store_end(home->store, found, error) ? g_steal_pointer(&raw) : NULL;
}

/* It comes in afresh, at the back of the queue. */
static gboolean
receive_again(Home *home, Receipt *receipt, GError **error)
{
    if (!receipt->junk && g_strcmp0(receipt->outcome, INTAKE_SET_ASIDE) != 0)
        return refuse(error, "Mail %" G_GINT64_FORMAT " was neither ignored nor set aside.",
                      receipt->id);
    g_autoptr(GBytes) raw = store_raw(home->store, receipt->id);
    receipt->outcome = "tried again";
    store_save_receipt(home->store, receipt);
    return raw != NULL && intake_store(home, raw, receipt->oversize, "retry", NULL, error);
}

gboolean
intake_retry(Home *home, gint64 receipt, GError **error)
{
    store_begin(home->store, ACCESS_WRITE);
    Receipt *row = store_receipt(home->store, receipt);
    gboolean done = row != NULL ? receive_again(home, row, error) : refuse_unknown(receipt, error);
    return store_end(home->store, done, error);
}
