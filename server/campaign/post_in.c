#include "campaign/post.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "campaign/intake.h"
#include "common/each.h"

/* Closing the descriptor unlocks. */
static int
lock_intake(const Home *home, GError **error)
{
    g_autofree char *path = g_build_filename(home->config->home, "intake.lock", NULL);
    int lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && TEMP_FAILURE_RETRY(flock(lock, LOCK_EX)) == 0)
        return lock;
    transport_file_error(error, "lock", path);
    if (lock >= 0)
        close(lock);
    return -1;
}

static gboolean
store_batch(Home *home, const MailboxBatch *batch, GError **error)
{
    const char *stored = batch->start;
    EACH (const MailboxMail, mail, batch->mails) {
        if (!intake_store(home, mail->bytes, mail->oversize, mail->origin, mail->cursor, error) ||
            !mailbox_release(mail, error))
            return FALSE;
        stored = mail->cursor;
    }
    return g_strcmp0(stored, batch->end) == 0 || home_set(home, HOME_CURSOR, batch->end, error);
}

static gboolean
take_locked(Home *home, const MailboxBatch *batch, gboolean *drained, GError **error)
{
    g_autofree char *cursor = NULL;
    if (!home_get(home, HOME_CURSOR, &cursor, error))
        return FALSE;
    gboolean overtaken = g_strcmp0(cursor, batch->start) != 0;
    *drained = batch->drained && !overtaken;
    return (overtaken || store_batch(home, batch, error)) && intake_apply(home, error);
}

gboolean
post_take(Home *home, const MailboxBatch *batch, gboolean *drained, GError **error)
{
    int lock = lock_intake(home, error);
    if (lock < 0)
        return FALSE;
    gboolean taken = take_locked(home, batch, drained, error);
    close(lock);
    return taken;
}

static gboolean
drain(Home *home, gboolean *any, GError **error)
{
    g_autoptr(Mailbox) mailbox = mailbox_new(home->config, home->created, NULL);
    for (gboolean drained = FALSE; !drained;) {
        g_autofree char *cursor = NULL;
        if (!home_get(home, HOME_CURSOR, &cursor, error))
            return FALSE;
        g_autoptr(MailboxBatch) batch = mailbox_fetch(mailbox, cursor, error);
        if (batch == NULL || !post_take(home, batch, &drained, error))
            return FALSE;
        *any = *any || batch->mails->len > 0;
    }
    return TRUE;
}

gboolean
post_drain(Home *home, GError **error)
{
    GError *fault = NULL;
    gboolean any = FALSE;
    gboolean drained = drain(home, &any, &fault);
    post_note_fault(home, HOME_MAILBOX_FAULT, fault);
    if (any)
        post_wake(home->config->home);
    if (!drained)
        g_propagate_error(error, fault);
    return drained;
}

gboolean
post_deliver(Home *home, const MailboxMail *mail, GError **error)
{
    int lock = lock_intake(home, error);
    if (lock < 0)
        return FALSE;
    g_autoptr(GError) delay = NULL;
    gboolean stored = intake_store(home, mail->bytes, mail->oversize, mail->origin, NULL, error);
    if (stored && !intake_apply(home, &delay))
        g_warning("The mail is stored, and will be read later: %s", delay->message);
    close(lock);
    post_wake(home->config->home);
    return stored;
}
