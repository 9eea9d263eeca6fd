/* job.h - work for the other processors.
 *
 * A job may read what nothing changes meanwhile: jansson's trees too, whose counts are atomic. It
 * must not use a Store, nor wait for anything but jobs that it has started itself. */
#pragma once
#include <glib.h>

typedef struct Job Job;
typedef gpointer (*JobWork)(gpointer data);

/* Jobs begin in the order in which they were started. */
Job *job_start(JobWork work, gpointer data);

/* Frees the job, and returns the work's result. Work that has not begun is done by the caller. */
gpointer job_finish(Job *job);

/* Frees something large while the caller goes on, or never if the program ends first. */
void job_discard(GDestroyNotify free_data, gpointer data);
