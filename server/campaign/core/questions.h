/* questions.h - lines that a general was asked about, with the readings that he was offered.
 *
 * A question is stored as an input, and keeps the ids after its own: one for the input that closes
 * it, and the rest for the orders of a reading, which so run where the line was received. */
#pragma once
#include "campaign/core/order_log.h"

enum {
    QUESTION_CLOSING = 1, /* added to its id */
    QUESTION_FIRST_ORDER = 2,
};

typedef struct {
    gint64 id;
    gint64 seat;
    gint64 asked; /* the time */
    gboolean open;
    gboolean was_open;   /* when it was read from the store */
    char *text;          /* as he wrote it */
    char *doubt;         /* may be NULL */
    gboolean follows;    /* as in Line */
    GPtrArray *readings; /* each a list of Order */
    GPtrArray *words;    /* of char: each in full */

    /* The numbers of its first reading. His start again from 1 once nothing is open. The umpire's
     * count through the turn and both sides, so no general may see them. */
    int number;
    int umpire_number;
} Question;

static inline gint64
question_receipt(const Question *question)
{
    return question->id / ORDER_LOG_LINES_PER_RECEIPT;
}

Question *question_new(void);
void question_free(Question *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

/* A new list of those of this turn and the last, as received, of one seat or with 0 of all. None of
 * the last turn's is open. */
GPtrArray *questions_read(Campaign *campaign, gint64 seat);

/* Stores one of the seat's, and gives it its time and the umpire's number. */
void question_store(Campaign *campaign, const Seat *seat, Question *question);

/* Stores that it is no longer open. `how` is for the record. */
void question_store_closing(Campaign *campaign, const Seat *seat, const Question *question,
                            const char *how);

/* Those (of Question) that are open, each with its "text", its "doubt", and "choices" that have a
 * "number" and a "text". The umpire's also say who they are "by". */
json_t *questions_to_json(Campaign *campaign, const GPtrArray *questions, gboolean for_umpire);
