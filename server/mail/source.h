/* source.h - what each kind of mailbox implements. For mailbox.c and the kinds alone. */
#pragma once
#include "mail/mailbox.h"

#define BATCH_MAX_MAILS 250
#define BATCH_MAX_BYTES ((gsize)8 * 1024 * 1024)

/* A kind's own struct starts with this. */
struct Mailbox {
    const Config *config;
    GCancellable *cancel;

    /* Adds mail to a batch whose start and end are set, and says whether it is drained. */
    gboolean (*fetch)(Mailbox *mailbox, MailboxBatch *batch, GError **error);
    gboolean (*wait)(Mailbox *mailbox, int wake_fd, GError **error);
    char *(*describe)(const Mailbox *mailbox);
    void (*clear)(Mailbox *mailbox);
};

Mailbox *source_maildir_new(void);
Mailbox *source_imap_new(gint64 since);

/* Copies data, or only its beginning if the whole mail is too large. */
MailboxMail *source_mail_new(const void *data, gsize length, gboolean oversize, const char *origin);

/* Adds the mail, and moves the batch's end to cursor. Takes both. */
void source_add(MailboxBatch *batch, MailboxMail *mail, char *cursor);
gboolean source_is_full(const MailboxBatch *batch);

/* Until fd or wake_fd is readable, the mailbox is cancelled or poll_seconds have passed. */
void source_sleep(const Mailbox *mailbox, int fd, int wake_fd);
