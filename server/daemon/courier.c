#include "daemon/courier.h"

#include "campaign/post.h"
#include "daemon/backoff.h"

#define GRACE_MILLISECONDS 3000

/* A connection is kept this long after a mail, since mail comes in bursts. */
#define LINGER (10 * G_TIME_SPAN_SECOND)

struct Courier {
    Home *home;
    Alarm *alarm;
    GCancellable *cancel;
    Backoff pause;
    gint64 hang_up_at;
    gboolean busy;

    /* The thread's alone while busy. A mail stays here until its outcome is recorded, so a store
     * that cannot be written does not make it go out again and again. */
    Sender *sender;
    Outgoing *mail;
    SendOutcome outcome;
    GError *cause;
};

Courier *
courier_new(Home *home, Alarm *alarm)
{
    Courier *courier = g_new(Courier, 1);
    *courier = (Courier){.home = home, .alarm = alarm, .cancel = g_cancellable_new()};
    courier->sender = sender_new(home->config, courier->cancel);
    return courier;
}

static void
drop_mail(Courier *courier)
{
    g_clear_pointer(&courier->mail, outgoing_free);
    g_clear_error(&courier->cause);
}

static void
record(Courier *courier)
{
    g_autoptr(GError) error = NULL;
    if (!post_record(courier->home, courier->mail, courier->outcome, courier->cause, &error)) {
        backoff_fail(&courier->pause, error);
        return;
    }
    if (post_is_server_fault(courier->cause)) {
        backoff_fail(&courier->pause, courier->cause);
    } else {
        backoff_recover(&courier->pause, "Mail is going out again.");
        backoff_reset(&courier->pause);
    }
    drop_mail(courier);
}

static void
send_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
               GCancellable *cancel G_GNUC_UNUSED)
{
    Courier *courier = data;
    const Outgoing *mail = courier->mail;
    courier->outcome = sender_send(courier->sender, mail->recipient, mail->bytes, &courier->cause);
    g_task_return_boolean(task, TRUE);
}

static void
on_sent(GObject *object G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED, gpointer data)
{
    Courier *courier = data;
    courier->busy = FALSE;
    courier->hang_up_at = g_get_monotonic_time() + LINGER;
    if (courier->outcome != SEND_SENT && g_cancellable_is_cancelled(courier->cancel))
        drop_mail(courier);
    else
        record(courier);
    alarm_ring(courier->alarm);
}

static void
start_next(Courier *courier)
{
    g_autoptr(GError) error = NULL;
    gint64 later = 0;
    if (!post_next(courier->home, &courier->mail, &later, &error)) {
        backoff_fail(&courier->pause, error);
    } else if (courier->mail != NULL) {
        courier->busy = TRUE;
        g_autoptr(GTask) task = g_task_new(NULL, NULL, on_sent, courier);
        g_task_set_task_data(task, courier, NULL);
        g_task_run_in_thread(task, send_in_thread);
    } else if (later != 0) {
        alarm_set_by_clock(courier->alarm, later);
    }
}

void
courier_step(Courier *courier)
{
    if (courier->busy)
        return;
    if (backoff_is_over(&courier->pause))
        courier->pause.until = 0;
    if (courier->pause.until == 0 && courier->mail != NULL)
        record(courier);
    if (courier->pause.until == 0)
        start_next(courier);
    if (courier->busy)
        return;
    if (courier->pause.until != 0)
        alarm_set(courier->alarm, courier->pause.until);
    if (g_get_monotonic_time() < courier->hang_up_at)
        alarm_set(courier->alarm, courier->hang_up_at);
    else
        sender_hang_up(courier->sender);
}

void
courier_retry(Courier *courier)
{
    courier->pause.until = 0;
}

static gboolean
on_grace_over(gpointer cancel)
{
    g_cancellable_cancel(cancel);
    return G_SOURCE_CONTINUE;
}

void
courier_free(Courier *courier)
{
    guint grace = g_timeout_add(GRACE_MILLISECONDS, on_grace_over, courier->cancel);
    while (courier->busy)
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(grace);
    drop_mail(courier);
    sender_free(courier->sender);
    g_object_unref(courier->cancel);
    backoff_reset(&courier->pause);
    g_free(courier);
}
