/* Work on other threads. */
#include "common/job.h"
#include "tests/unit/engine/fixture.h"

static gint calls;

/* Counts the leaves of a tree that deep, with far more jobs waiting than there are threads. */
static gpointer
count_leaves(gpointer depth)
{
    g_atomic_int_inc(&calls);
    if (GPOINTER_TO_INT(depth) == 0)
        return GINT_TO_POINTER(1);
    gpointer below = GINT_TO_POINTER(GPOINTER_TO_INT(depth) - 1);
    Job *left = job_start(count_leaves, below), *right = job_start(count_leaves, below);
    int leaves = GPOINTER_TO_INT(job_finish(right));
    return GINT_TO_POINTER(leaves + GPOINTER_TO_INT(job_finish(left)));
}

static void
test_nested_jobs_run_once_each(void)
{
    g_assert_cmpint(GPOINTER_TO_INT(count_leaves(GINT_TO_POINTER(10))), ==, 1024);
    g_assert_cmpint(calls, ==, 2047);
}

static gpointer
say_which_thread(gpointer queue)
{
    g_async_queue_push(queue, g_thread_self());
    return NULL;
}

static void
test_a_job_runs_unasked(void)
{
    g_autoptr(GAsyncQueue) queue = g_async_queue_new();
    Job *job = job_start(say_which_thread, queue);
    g_assert_true(g_async_queue_pop(queue) != g_thread_self());
    job_finish(job);
}

void
add_job_tests(void)
{
    g_test_add_func("/job/nested-jobs-run-once-each", test_nested_jobs_run_once_each);
    g_test_add_func("/job/a-job-runs-unasked", test_a_job_runs_unasked);
}
