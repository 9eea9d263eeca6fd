/* submission_result.h - what came of each line of a general's text, and its form as JSON. */
#pragma once
#include "orders/general/parse.h"

typedef enum {
    OUTCOME_REFUSED,
    OUTCOME_ASKED, /* refused for now, with readings that he can take by answering */
    OUTCOME_PROSE,
    OUTCOME_QUEUED,
    OUTCOME_HELD,  /* checked, but the turn has closed; the caller keeps the text */
    OUTCOME_TRIED, /* only checked */
    OUTCOME_DONE,
    OUTCOME_MAILED, /* asks for a mail of its own */
    OUTCOME_SHOWN,  /* asks for something that the acknowledgement shows */
    OUTCOME_CONFIRMS,
    OUTCOME_KINDS,
} LineOutcome;

/* `details`, here and below, is an object of values that only templates and the API show. Whatever
 * the program decides by is a field. */
typedef struct {
    const Line *line;
    LineOutcome outcome;
    gboolean trial;
    char *message;    /* why it is refused, or a note; may be NULL */
    char *understood; /* its order in words; NULL unless it has one that the rules allow */
    gboolean kept;    /* the same order is queued already, and keeps its place */
    char *map_cid;    /* the Content-ID of the map that it asks for, or NULL */
    json_t *details;
} LineResult;

typedef struct {
    GPtrArray *parsed;    /* of Line */
    GPtrArray *taken;     /* of Line: the orders that his answers take */
    GPtrArray *lines;     /* of LineResult: one for each order, piece of prose or request */
    int without_forecast; /* orders that came after SUBMISSION_MAX_FORECAST was reached */
    json_t *details;
} SubmissionResult;

SubmissionResult *submission_result_new(void);
void submission_result_free(SubmissionResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SubmissionResult, submission_result_free)

/* Adds an entry for one of result->parsed. The result owns it. */
LineResult *submission_result_add(SubmissionResult *result, const Line *line);

/* Replaces the line's message with a copy of this one. */
void line_result_set_message(LineResult *entry, const char *message);

int submission_count(const SubmissionResult *result, LineOutcome outcome);

/* For templates/mail/acknowledgement.txt and the API. "count" has the number of "lines" with each
 * outcome, and each line has the name of its outcome set to true. Of the prose, "lines_noted"
 * counts what is only chat, "lines_passed" the rest, and "lines_withheld" what would have run but
 * for a remark near it. "not_cancelled" says that some of it may be meant to take back an earlier
 * order. */
json_t *submission_to_json(const SubmissionResult *result);

/* The same, cut to what a mail should hold. "unlisted" counts what was left out of each list. */
json_t *submission_to_short_json(const SubmissionResult *result);

/* Cuts only the "changes", "standing" and "others" of a template's context, and returns its new
 * "unlisted", borrowed. */
json_t *submission_shorten_lists(json_t *context);
