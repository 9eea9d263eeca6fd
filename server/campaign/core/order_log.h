/* order_log.h - rebuilds the queues of orders from a campaign's stored inputs. */
#pragma once
#include "campaign/core/seat.h"

enum {
    /* An input's id is its receipt times this, plus its place in the text. */
    ORDER_LOG_LINES_PER_RECEIPT = 100000,
};

/* A turn's queue (see engine/turn/queue.h) for one side, or with NULL for all. It starts from
 * `carried`, which may be NULL, and stops after receipt `until` unless that is 0. */
GPtrArray *order_log_queue(Campaign *campaign, const char *side, const GPtrArray *carried, int turn,
                           gint64 until, GError **error);

/* A turn's queue from some inputs alone (of Input, from store_inputs_given()). */
GPtrArray *order_log_queue_of(Campaign *campaign, const GPtrArray *inputs, int turn,
                              GError **error);

/* His side's queue as a general with that View knows it, which is all that he may be told of it.
 * Where there are couriers that is his own orders, and those that his troops have from the staff
 * or are carrying out already. */
GPtrArray *order_log_known(Campaign *campaign, const Seat *seat, const View *view, int turn,
                           gint64 until, GError **error);

/* The turns from the open one on for which a side has orders (a GArray of int, rising). The open
 * turn is always among them. */
GArray *order_log_turns(Campaign *campaign, const char *side);

/* Adds a receipt, already dealt with, for text that did not come as a mail of its own. */
gint64 order_log_receipt(Campaign *campaign, const char *origin, const char *sender,
                         const char *text);

/* Who gave an order. NULL if it was no seat's. */
const Seat *order_log_author(Campaign *campaign, const Order *order);
gint64 order_log_author_id(const Order *order);
gboolean order_log_is_by(const Order *order, const Seat *seat);

/* An order as generals are shown it: its "number", its "text" in full and who it is "by". */
json_t *order_log_entry(Campaign *campaign, const Order *order, const Board *board);

/* Sets a general's "standing" orders in the object, and those that "others" gave his troops. */
gboolean order_log_standing(Campaign *campaign, const Seat *seat, json_t *object, GError **error);

/* How far a general has got with the open or drafted turn. */
typedef enum {
    PROGRESS_SILENT,
    PROGRESS_WRITTEN,
    PROGRESS_READY,
    PROGRESS_NOT_ASKED, /* he is no general, is relieved, or his side does not order in this turn */
} Progress;
extern const char *const progress_names[]; /* by Progress; NULL for the last */

/* `inputs` (of Input) are those meant for the turn. */
Progress order_log_progress(const GPtrArray *inputs, const Calendar *calendar, const Seat *seat);

/* The turn's lines of prose (of Input, borrowed), which the umpire counts from 1. */
GPtrArray *order_log_prose(Campaign *campaign);
