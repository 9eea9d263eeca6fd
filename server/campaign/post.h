/* post.h - joins the mail transports to a home: the mailbox to intake, the outbox to the sender.
 *
 * Any number of processes may take mail in at once. Each fetches with no lock held, then stores and
 * applies under the intake lock, unless another got there first. So mail keeps its order of
 * receipt, and a stalled server holds up only the process that is talking to it. */
#pragma once
#include <glib.h>

typedef struct Home Home;

/* Takes in and applies all the mail that is waiting. Fails if the mailbox cannot be reached; what
 * was taken before that stays. Call it outside any transaction. */
gboolean post_drain(Home *home, GError **error);

/* Sends all that is due in the outbox, as far as the sending limits allow. A mail that is deferred
 * or refused is recorded and logged; the call fails only if the server does. The caller makes sure
 * that no daemon is running. */
gboolean post_send(Home *home, GError **error);

/* Tells the daemon of the home in this directory, if one runs, that the store has changed. */
void post_wake(const char *directory);
