/* The transports over Maildirs. Those over real servers are tested in tests/system/. */
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/each.h"
#include "mail/dropbox.h"
#include "mail/mailbox.h"
#include "mail/reading.h"
#include "mail/sender.h"
#include "tests/unit/scratch.h"

typedef struct {
    Scratch *home;
    Config *config;
    Mailbox *mailbox;
} Fixture;

static void
set_up(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    fixture->home = scratch_new();
    fixture->config = config_parse(fixture->home, "", NULL);
    fixture->mailbox = mailbox_new(fixture->config, 0, NULL);
    g_assert_true(dropbox_create(fixture->home, DROPBOX_IN, NULL));
}

static void
tear_down(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    mailbox_free(fixture->mailbox);
    config_free(fixture->config);
    scratch_free(fixture->home);
}

/* A mail whose text is its name. */
static void
arrive(const Fixture *fixture, const char *name, long seconds, long nanoseconds)
{
    g_autofree char *file = g_build_filename(DROPBOX_IN, "new", name, NULL);
    g_autofree char *path = scratch_write(fixture->home, file, name, -1);
    const struct timespec times[] = {{seconds, nanoseconds}, {seconds, nanoseconds}};
    g_assert_cmpint(utimensat(AT_FDCWD, path, times, 0), ==, 0);
}

static void
assert_waiting(const Fixture *fixture, const char *cursor, const char *wanted)
{
    g_autoptr(MailboxBatch) batch = mailbox_fetch(fixture->mailbox, cursor, NULL);
    g_autoptr(GString) texts = g_string_new(NULL);
    EACH (const MailboxMail, mail, batch->mails)
        g_string_append_len(texts, g_bytes_get_data(mail->bytes, NULL),
                            (gssize)g_bytes_get_size(mail->bytes));
    g_assert_cmpstr(texts->str, ==, wanted);
    g_assert_true(batch->drained);
}

static void
test_order(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    arrive(fixture, "a", 2000, 2);
    arrive(fixture, "b", 2000, 1);
    arrive(fixture, "c", 1000, 9);
    arrive(fixture, "m10", 3000, 0);
    arrive(fixture, "m9", 3000, 0);
    arrive(fixture, ".hidden", 1, 0);
    g_autofree char *pipe = g_build_filename(fixture->home, DROPBOX_IN, "new", "pipe", NULL);
    g_assert_cmpint(mkfifo(pipe, 0600), ==, 0);
    assert_waiting(fixture, NULL, "cbam9m10");
}

static void
test_crash_before_release(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    arrive(fixture, "a", 1, 0);
    arrive(fixture, "b", 2, 0);
    arrive(fixture, "c", 3, 0);
    g_autoptr(MailboxBatch) batch = mailbox_fetch(fixture->mailbox, NULL, NULL);
    const MailboxMail *first = batch->mails->pdata[0];
    const MailboxMail *second = batch->mails->pdata[1];
    g_assert_true(mailbox_release(first, NULL));
    assert_waiting(fixture, first->cursor, "bc");
    assert_waiting(fixture, second->cursor, "c");
    g_assert_true(mailbox_release(second, NULL));
    assert_waiting(fixture, NULL, "c");
}

static void
test_half_written(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    g_autofree char *path = g_build_filename(fixture->home, DROPBOX_IN, "new", "slow", NULL);
    int fd = open(path, O_WRONLY | O_CREAT, 0600);
    g_assert_cmpint(write(fd, "ha", 2), ==, 2);
    assert_waiting(fixture, NULL, "");
    g_assert_cmpint(write(fd, "lf", 2), ==, 2);
    close(fd);
    assert_waiting(fixture, NULL, "half");
}

static void
test_oversize(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    for (int extra = 0; extra <= 1; extra++) {
        g_autofree char *path = scratch_write(fixture->home, DROPBOX_IN "/new/big", "", 0);
        g_assert_cmpint(truncate(path, READING_MAX_BYTES + extra), ==, 0);
        g_autoptr(MailboxBatch) batch = mailbox_fetch(fixture->mailbox, NULL, NULL);
        const MailboxMail *mail = batch->mails->pdata[0];
        g_assert_cmpint(mail->oversize, ==, extra);
        g_assert_cmpuint(g_bytes_get_size(mail->bytes), ==,
                         extra ? MAILBOX_HEAD_BYTES : READING_MAX_BYTES);
    }
}

static void
test_backlog(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    const int count = 600;
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        arrive(fixture, name, count - i, 0);
    }
    int left = count;
    int batches = 0;
    for (gboolean drained = FALSE; !drained; batches++) {
        g_autoptr(MailboxBatch) batch = mailbox_fetch(fixture->mailbox, NULL, NULL);
        EACH (const MailboxMail, mail, batch->mails) {
            g_assert_cmpint(g_ascii_strtoll(mail->origin, NULL, 10), ==, --left);
            g_assert_true(mailbox_release(mail, NULL));
        }
        drained = batch->drained;
    }
    g_assert_cmpint(left, ==, 0);
    g_assert_cmpint(batches, >, 1);
}

static void
test_send(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    g_autoptr(Sender) sender = sender_new(fixture->config, NULL);
    g_autoptr(GBytes) mail = g_bytes_new_static("mail", 4);
    g_autofree char *obstacle = scratch_write(fixture->home, DROPBOX_OUT, "", 0);
    g_assert_cmpint(sender_send(sender, "a@b", mail, NULL), ==, SEND_HOLD);
    g_assert_cmpint(unlink(obstacle), ==, 0);
    g_assert_cmpint(sender_send(sender, "a@b\r\nRCPT TO:<c@d>", mail, NULL), ==, SEND_FAILED);
    g_assert_cmpint(sender_send(sender, "a@b", mail, NULL), ==, SEND_SENT);

    g_autofree char *folder = g_build_filename(fixture->home, DROPBOX_OUT, "new", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autofree char *path = g_build_filename(folder, g_dir_read_name(dir), NULL);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "mail");
    g_assert_null(g_dir_read_name(dir));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/maildir/order", Fixture, NULL, set_up, test_order, tear_down);
    g_test_add("/maildir/crash", Fixture, NULL, set_up, test_crash_before_release, tear_down);
    g_test_add("/maildir/half-written", Fixture, NULL, set_up, test_half_written, tear_down);
    g_test_add("/maildir/oversize", Fixture, NULL, set_up, test_oversize, tear_down);
    g_test_add("/maildir/backlog", Fixture, NULL, set_up, test_backlog, tear_down);
    g_test_add("/maildir/send", Fixture, NULL, set_up, test_send, tear_down);
    return g_test_run();
}
