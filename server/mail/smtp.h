/* smtp.h - one SMTP connection, made when the first mail is sent. For sender.c alone. */
#pragma once
#include "mail/sender.h"

typedef struct Smtp Smtp;

/* secret is the password or, with `bearer`, the access token; NULL for no login. Borrows config and
 * cancel. */
Smtp *smtp_new(const Config *config, const char *secret, gboolean bearer, GCancellable *cancel);
void smtp_free(Smtp *smtp);

/* After any outcome but SEND_SENT, free it. */
SendOutcome smtp_send(Smtp *smtp, const char *recipient, GBytes *mail, GError **error);
