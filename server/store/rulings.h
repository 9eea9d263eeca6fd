/* rulings.h - the umpire's rulings, and their withdrawals. See store/store.h.
 *
 * Each is made in one playing of a turn, and counts for nothing once a rollback supersedes that. */
#pragma once
#include "store/store.h"

/* How the reasons begin that the server gives for an umpire who gave none. */
#define RULING_NO_REASON "no reason was given"
#define RULING_PLAN_ASKS "a plan asks whether "

typedef struct {
    gint64 id;      /* counted for each campaign, from 1 */
    int first_turn; /* the numbers of the turns in which it is in force */
    int last_turn;  /* G_MAXINT if it stands until it is withdrawn */
    const char *text;
    const char *reason;
    const char *author;
    json_t *ruling;
    int given; /* the number of the turn in which it was made; only read */

    /* The store reads these from the ruling. Each is 0 or NULL where it has none. */
    gint64 prose;     /* the id of the input that it interprets */
    gint64 seat;      /* to which it is a note */
    const char *note; /* what such a note says */
} RulingRow;

/* `turn` is the id of the turn in which it is made. Sets row->id. */
void store_add_ruling(Store *store, gint64 campaign, gint64 turn, RulingRow *row, gint64 now);

/* It is no longer in force from that turn on. */
void store_withdraw_ruling(Store *store, gint64 campaign, gint64 turn, gint64 ruling);

/* Those in force in a turn, and those that in that turn still wait for a later one; oldest first.
 */
const GPtrArray *store_rulings(Store *store, gint64 turn);
const GPtrArray *store_rulings_waiting(Store *store, gint64 turn);
