/* loop.h - ends an exchange of mail with a machine, whatever the machine writes.
 *
 * A loop needs our answers, so it is ended by not answering. Each answer remembers how long the
 * exchange has gone on with nothing new in it. Past a limit a mail is still acted on, unless it is
 * a mere repeat, but is not answered. Any new order or request starts the count again, so a person
 * is not limited by this. */
#pragma once
#include "campaign/core/seat.h"
#include "post/identity.h"
#include "store/exchanges.h"

/* One mail's place in an exchange. */
typedef struct {
    gboolean only_prose; /* it has no order, request or yes or no; not found out for every mail */
    gboolean repeat;     /* a machine has sent these words before, so they must not be acted on */
    gboolean fresh;      /* it has an order or request that the mail before it lacked */
    gboolean over;       /* it will not be answered */
    GPtrArray *parsed;   /* its lines, for Submission.parsed; not found out for every mail */

    /* For loop_end(). */
    gboolean proved;
    int idle;
    char *words;
    char *understood;
    char *refused;
    gint64 last_letter;
    int logged;
} Loop;

/* Before the mail is acted on. Only for one with his key and address: a forger must have no part in
 * his exchanges. */
gboolean loop_begin(Loop *loop, Campaign *campaign, const Seat *seat, const Reading *mail,
                    const Identity *identity, GError **error);

/* Afterwards. If the exchange is over, cancels the answers, and says so once in a turn
 * if the mail is proved his. */
gboolean loop_end(const Loop *loop, Campaign *campaign, const Seat *seat, GError **error);

void loop_clear(Loop *loop);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loop, loop_clear)
