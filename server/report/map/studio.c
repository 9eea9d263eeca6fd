#include "report/map/studio.h"

enum {
    MOST_THREADS = 4, /* each holds a picture of several megabytes, and its own fonts */
};

typedef struct {
    const View *view;
    ChartRequest request;
    GBytes *chart;
} Commission;

struct Studio {
    GThreadPool *painters;
    GHashTable *commissions; /* by name */
    GMutex lock;             /* over each Commission's chart */
    GCond painted;
};

static void
paint(gpointer data, gpointer shared)
{
    Commission *commission = data;
    Studio *studio = shared;
    GBytes *chart = chart_paint(commission->view, &commission->request);
    g_mutex_lock(&studio->lock);
    commission->chart = chart;
    g_cond_broadcast(&studio->painted);
    g_mutex_unlock(&studio->lock);
}

static void
free_commission(gpointer data)
{
    Commission *commission = data;
    if (commission->request.command != NULL)
        g_ptr_array_unref((GPtrArray *)commission->request.command);
    g_free((char *)commission->request.caption);
    g_bytes_unref(commission->chart);
    g_free(commission);
}

Studio *
studio_new(void)
{
    Studio *studio = g_new0(Studio, 1);
    studio->commissions = g_hash_table_new_full(NULL, NULL, NULL, free_commission);
    g_mutex_init(&studio->lock);
    g_cond_init(&studio->painted);
    return studio;
}

void
studio_free(Studio *studio)
{
    if (studio->painters != NULL)
        g_thread_pool_free(studio->painters, TRUE, TRUE);
    g_hash_table_unref(studio->commissions);
    g_mutex_clear(&studio->lock);
    g_cond_clear(&studio->painted);
    g_free(studio);
}

void
studio_order(Studio *studio, gconstpointer name, const View *view, const ChartRequest *request)
{
    if (g_hash_table_contains(studio->commissions, name))
        return;
    Commission *commission = g_new(Commission, 1);
    *commission = (Commission){view, *request, NULL};
    commission->request.caption = g_strdup(request->caption);
    if (request->command != NULL)
        g_ptr_array_ref((GPtrArray *)request->command);
    g_hash_table_insert(studio->commissions, (gpointer)name, commission);
    board_index(view->board);
    if (studio->painters == NULL)
        studio->painters = g_thread_pool_new(
            paint, studio, (int)MIN(g_get_num_processors(), MOST_THREADS), FALSE, NULL);
    if (!g_thread_pool_push(studio->painters, commission, NULL) &&
        g_thread_pool_get_num_threads(studio->painters) == 0)
        g_error("There is no thread to paint a map with.");
}

GBytes *
studio_collect(Studio *studio, gconstpointer name)
{
    Commission *commission = g_hash_table_lookup(studio->commissions, name);
    if (commission == NULL)
        return NULL;
    g_mutex_lock(&studio->lock);
    while (commission->chart == NULL)
        g_cond_wait(&studio->painted, &studio->lock);
    GBytes *chart = g_steal_pointer(&commission->chart);
    g_mutex_unlock(&studio->lock);
    g_hash_table_remove(studio->commissions, name);
    return chart;
}
