/* triage.h - decides what one mail is, and has it dealt with: taken, held, refused or ignored. */
#pragma once
#include "campaign/core/home.h"
#include "mail/reading.h"
#include "store/receipts.h"

enum {
    /* To one person in a day, about mail of doubtful origin. A forger can provoke no more. */
    TRIAGE_MAX_QUERIES = 10,
    /* Likewise about replies that lack his key or address, which may be a machine's to those. */
    TRIAGE_MAX_REPLY_QUERIES = 5,
};

/* Within a transaction. Sets the receipt's outcome, whether it is junk, and whose it is. */
gboolean triage_mail(Home *home, Receipt *receipt, const Reading *reading, GError **error);
