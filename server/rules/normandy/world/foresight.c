#include "rules/normandy/world/foresight.h"

#include "common/job.h"
#include "rules/normandy/view/view_rules.h"

enum {
    BATCH = 256,
};

typedef struct {
    const Foresight *foresight;
    guint first; /* an index in the turn's orders */
    Foreseen orders[BATCH];
} Batch;

struct Foresight {
    const GPtrArray *orders;
    const View *views[2];
    Ground known[2]; /* copies, since the Camps' own are given each Way in turn */
    guint next;
    Batch *batch;
    Job *job; /* for the batch after it; NULL if there is none */
};

static void
foresee(const Foresight *foresight, const Order *order, Foreseen *foreseen)
{
    /* Other verbs' checks read what air missions change, or make indexes as they go. */
    if (verb_of(order) != VERB_MARCH && verb_of(order) != VERB_ATTACK &&
        verb_of(order) != VERB_HOLD)
        return;
    int camp = g_str_equal(order->side, foresight->views[0]->side->id) ? 0 : 1;
    const View *view = foresight->views[camp];
    foreseen->allowed =
        order->progress == NULL && normandy_permits(view, foresight->orders, order, NULL);
    const Entity *piece = board_find(view->board, order->subject);
    if (piece == NULL || piece->kind != ENTITY_UNIT)
        return;
    g_autoptr(GPtrArray) alone = pieces_of_one(piece);
    Way *way = &foreseen->way;
    *way = (Way){pace_of(alone), piece->hex, order_hex(order, view->board->grid, "to"), NULL};
    way->to = way->to != HEX_NONE ? way->to : way->from;
    way->route = route_find(&foresight->known[camp], &way->pace, way->from, way->to, ROUTE_AROUND);
}

static gpointer
fill(gpointer data)
{
    Batch *batch = data;
    const GPtrArray *orders = batch->foresight->orders;
    for (guint i = 0; i < BATCH && batch->first + i < orders->len; i++)
        foresee(batch->foresight, orders->pdata[batch->first + i], &batch->orders[i]);
    return batch;
}

static Batch *
batch_new(const Foresight *foresight, guint first)
{
    Batch *batch = g_new0(Batch, 1);
    batch->foresight = foresight;
    batch->first = first;
    return batch;
}

static void
batch_free(Batch *batch)
{
    for (guint i = 0; i < BATCH; i++)
        g_clear_pointer(&batch->orders[i].way.route, g_array_unref);
    g_free(batch);
}

static void
look_ahead(Foresight *foresight)
{
    guint first = foresight->batch->first + BATCH;
    foresight->job =
        first < foresight->orders->len ? job_start(fill, batch_new(foresight, first)) : NULL;
}

Foresight *
foresight_new(Day *day)
{
    Foresight *foresight = g_new0(Foresight, 1);
    foresight->orders = day->turn->orders;
    for (guint i = 0; i < G_N_ELEMENTS(day->camps); i++) {
        foresight->views[i] = day->camps[i].view;
        foresight->known[i] = *day->camps[i].known;
        if (foresight->orders->len > BATCH)
            board_index(foresight->views[i]->board);
    }
    foresight->batch = batch_new(foresight, 0); /* it would have to be waited for, so stays blank */
    look_ahead(foresight);
    return foresight;
}

void
foresight_free(Foresight *foresight)
{
    if (foresight->job != NULL)
        batch_free(job_finish(foresight->job));
    batch_free(foresight->batch);
    g_free(foresight);
}

const Foreseen *
foresight_next(Foresight *foresight)
{
    if (foresight->next == foresight->batch->first + BATCH) {
        batch_free(foresight->batch);
        foresight->batch = job_finish(foresight->job);
        look_ahead(foresight);
    }
    return &foresight->batch->orders[foresight->next++ - foresight->batch->first];
}
