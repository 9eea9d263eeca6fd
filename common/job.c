#include "common/job.h"

#include <jansson.h>

#ifndef JANSSON_THREAD_SAFE_REFCOUNT
#error "Jobs share jansson's trees, so it must be built with atomic counts."
#endif

enum {
    MOST_THREADS = 4, /* one that paints holds a picture of several megabytes, and its own fonts */
};

/* It is held by the pool and, unless it only frees, by whoever started it. */
struct Job {
    JobWork work;
    GDestroyNotify free_data;
    gpointer data, result;
    gint begun;
    gboolean done;
};

static GMutex lock; /* over each Job's `done` */
static GCond some_done;

static void
run_unless_begun(Job *job)
{
    if (!g_atomic_int_compare_and_exchange(&job->begun, FALSE, TRUE))
        return;
    if (job->work != NULL)
        job->result = job->work(job->data);
    else
        job->free_data(job->data);
    g_mutex_lock(&lock);
    job->done = TRUE;
    g_cond_broadcast(&some_done);
    g_mutex_unlock(&lock);
}

static void
take_from_pool(gpointer job, G_GNUC_UNUSED gpointer unused)
{
    run_unless_begun(job);
    g_atomic_rc_box_release(job);
}

static Job *
submit(Job wanted)
{
    static GThreadPool *pool;
    if (g_once_init_enter(&pool)) {
        int threads = (int)MIN(g_get_num_processors(), MOST_THREADS);
        g_once_init_leave(&pool, g_thread_pool_new(take_from_pool, NULL, threads, FALSE, NULL));
    }
    Job *job = g_atomic_rc_box_dup(sizeof wanted, &wanted);
    if (!g_thread_pool_push(pool, g_atomic_rc_box_acquire(job), NULL))
        run_unless_begun(job); /* there was no thread to be had */
    return job;
}

Job *
job_start(JobWork work, gpointer data)
{
    return submit((Job){.work = work, .data = data});
}

gpointer
job_finish(Job *job)
{
    run_unless_begun(job);
    g_mutex_lock(&lock);
    while (!job->done)
        g_cond_wait(&some_done, &lock);
    g_mutex_unlock(&lock);
    gpointer result = job->result;
    g_atomic_rc_box_release(job);
    return result;
}

void
job_discard(GDestroyNotify free_data, gpointer data)
{
#ifdef __SANITIZE_ADDRESS__ /* what is half freed at the end would pass for a leak */
    free_data(data);
#else
    g_atomic_rc_box_release(submit((Job){.free_data = free_data, .data = data}));
#endif
}
