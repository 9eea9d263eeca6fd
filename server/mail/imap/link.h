/* link.h - a connection to the IMAP server: encrypted, checked and logged in.
 *
 * Cancelling cuts the line, which ends any call that is blocked on it. After an error, free it. */
#pragma once
#include <libetpan/libetpan.h>

#include "mail/login.h"
#include "mail/transport.h"

typedef struct {
    mailimap *session;
    const ServerConfig *server;
    GSocketConnection *connection;
    GCancellable *cancel;
    gulong cancel_handler;
} ImapLink;

/* No secret is sent until the certificate has passed. Borrows cancel. */
ImapLink *imap_link_open(Login *login, GCancellable *cancel, GError **error);
void imap_link_free(ImapLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImapLink, imap_link_free)

/* Whether libetpan's result is a success. If the server refused, the error has the given code and
 * starts with `action`, such as "The search". */
gboolean imap_link_check(const ImapLink *link, int result, TransportError code, const char *action,
                         GError **error);
