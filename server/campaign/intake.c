#include "campaign/intake.h"

#include <fcntl.h>
#include <unistd.h>

#include "campaign/campaign.h"
#include "campaign/triage.h"
#include "common/clock.h"
#include "common/crash.h"
#include "common/error.h"
#include "mail/worker.h"

/* Holds the receipt of the mail that is being acted on, or 0. If the next to come finds a receipt
 * there, the program died over that mail. A full disk or a locked store counts against none. */
#define HAND_FILE "intake.hand"

#define TRIED_AGAIN "tried again"

static void
add_receipt(Store *store, Receipt *receipt, GBytes *raw)
{
    receipt->received = clock_now();
    store_add_receipt(store, receipt, raw);
}

void
intake_store(Home *home, const MailboxMail *mail)
{
    g_autofree char *origin = g_utf8_make_valid(mail->origin, -1);
    Receipt *stand_in =
        mail->overdue ? store_receipt_from(home->store, origin, INTAKE_SET_ASIDE) : NULL;
    if (stand_in != NULL) {
        stand_in->outcome = TRIED_AGAIN;
        store_save_receipt(home->store, stand_in);
    }
    Receipt receipt = {.origin = origin, .oversize = mail->oversize};
    add_receipt(home->store, &receipt, mail->bytes);
    if (mail->withheld != NULL) {
        receipt.outcome = INTAKE_SET_ASIDE;
        receipt.subject = mail->withheld;
        store_save_receipt(home->store, &receipt);
    }
}

/* One run through the waiting mail. */
typedef struct {
    Home *home;
    int hand;
    gboolean junk; /* it has met some */
} Round;

/* The mail is taken even if this fails, as on a full disk. */
static void
hold(const Round *round, gint64 id)
{
    if (pwrite(round->hand, &id, sizeof id, 0) < 0)
        g_debug("Cannot write to " HAND_FILE ".");
}

static gboolean
count_attempt(Store *store, gint64 id, GError **error)
{
    store_begin(store, ACCESS_WRITE);
    Receipt *receipt = store_receipt(store, id);
    gboolean last = FALSE;
    if (receipt != NULL && receipt->outcome == NULL) {
        last = ++receipt->attempts >= INTAKE_MAX_ATTEMPTS;
        receipt->outcome = last ? INTAKE_SET_ASIDE : NULL;
        store_save_receipt(store, receipt);
    }
    if (!store_end(store, TRUE, error))
        return FALSE;
    if (last)
        g_warning("mail %" G_GINT64_FORMAT " is set aside after %d attempts", id,
                  INTAKE_MAX_ATTEMPTS);
    return TRUE;
}

static gboolean
count_death(const Round *round, GError **error)
{
    gint64 id = 0;
    if (pread(round->hand, &id, sizeof id, 0) != sizeof id || id == 0)
        return TRUE;
    if (!count_attempt(round->home->store, id, error))
        return FALSE;
    hold(round, 0);
    return TRUE;
}

/* Sets it aside, and says why, if it cannot be acted on. */
static void
settle(Home *home, Receipt *receipt, const Reading *reading, GError **obstacle)
{
    receipt->sender = reading->from;
    receipt->subject = reading->subject;
    receipt->fingerprint = reading->fingerprint;
    store_begin(home->store, ACCESS_WRITE);
    if (!store_end(home->store, triage_mail(home, receipt, reading, obstacle), obstacle)) {
        receipt->outcome = INTAKE_SET_ASIDE;
        receipt->junk = FALSE;
        receipt->fingerprint = NULL;
    }
    store_save_receipt(home->store, receipt);
}

static gboolean
act(Round *round, gint64 id, const Reading *reading, GError **error)
{
    Store *store = round->home->store;
    store_begin(store, ACCESS_WRITE);
    Receipt *receipt = store_receipt(store, id);
    if (receipt == NULL || receipt->outcome != NULL)
        return store_end(store, TRUE, error);
    g_autoptr(GError) obstacle = NULL;
    hold(round, id);
    settle(round->home, receipt, reading, &obstacle);
    crash_point("mail-acted-on");
    hold(round, 0);
    round->junk = round->junk || receipt->junk;
    g_autofree char *outcome = g_strdup(receipt->outcome);
    if (!store_end(store, TRUE, error))
        return FALSE;
    if (obstacle != NULL)
        g_warning("mail %" G_GINT64_FORMAT " could not be acted on, and is set aside: %s", id,
                  obstacle->message);
    else
        g_info("mail %" G_GINT64_FORMAT " from %s: %s", id,
               reading->from != NULL ? reading->from : "nobody", outcome);
    crash_point("mail-settled");
    return TRUE;
}

static gboolean
apply(Round *round, gint64 id, GBytes *raw, GError **error)
{
    g_autoptr(Reading) reading = mail_worker_read(round->home->worker, raw, error);
    if (reading == NULL)
        return FALSE;
    crash_point("mail-read");
    g_autoptr(GError) fault = NULL;
    if (act(round, id, reading, &fault))
        return TRUE;
    if (!g_error_matches(fault, STORE_ERROR, STORE_ERROR_REJECTED)) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    g_warning("mail %" G_GINT64_FORMAT ": %s", id, fault->message);
    return count_attempt(round->home->store, id, error);
}

/* *id is 0 if none waits. `raw` may be NULL. */
static gboolean
find_waiting(Store *store, gint64 *id, GBytes **raw, GError **error)
{
    store_begin(store, ACCESS_READ);
    const Receipt *receipt = store_first_waiting(store);
    *id = receipt != NULL ? receipt->id : 0;
    if (receipt != NULL && raw != NULL && (*raw = store_raw(store, *id)) == NULL)
        *raw = g_bytes_new_static("", 0);
    return store_end(store, TRUE, error);
}

gboolean
intake_is_done(Home *home, gboolean *done, GError **error)
{
    gint64 id = 0;
    gboolean found = find_waiting(home->store, &id, NULL, error);
    *done = found && id == 0;
    return found;
}

static gboolean
apply_until(Round *round, gint64 until, GError **error)
{
    do {
        gint64 id = 0;
        g_autoptr(GBytes) raw = NULL;
        if (!find_waiting(round->home->store, &id, &raw, error))
            return FALSE;
        if (id == 0)
            break;
        if (!apply(round, id, raw, error))
            return FALSE;
    } while (g_get_monotonic_time() < until);
    return TRUE;
}

static gboolean
expire_junk(Store *store, GError **error)
{
    store_begin(store, ACCESS_WRITE);
    store_expire_junk(store, clock_now());
    return store_end(store, TRUE, error);
}

gboolean
intake_apply(Home *home, gint64 until, GError **error)
{
    g_autofree char *path = g_build_filename(home->config->home, HAND_FILE, NULL);
    Round round = {.home = home, .hand = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    gboolean applied = count_death(&round, error) && apply_until(&round, until, error) &&
                       (!round.junk || expire_junk(home->store, error));
    if (round.hand >= 0)
        close(round.hand);
    return applied;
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
    receipt->outcome = TRIED_AGAIN;
    store_save_receipt(home->store, receipt);
    if (raw != NULL)
        add_receipt(home->store, &(Receipt){.origin = "retry", .oversize = receipt->oversize}, raw);
    return TRUE;
}

gboolean
intake_retry(Home *home, gint64 receipt, GError **error)
{
    store_begin(home->store, ACCESS_WRITE);
    Receipt *row = store_receipt(home->store, receipt);
    gboolean done = row != NULL ? receive_again(home, row, error) : refuse_unknown(receipt, error);
    return store_end(home->store, done, error);
}
