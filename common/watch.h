/* watch.h - sleeping until a file changes.
 *
 * A watch is an inotify descriptor. Unlike GFileMonitor it needs no main loop and adds no delay. */
#pragma once
#include <glib.h>
#include <sys/inotify.h>

/* Adds path to *watch, which is opened if it is -1. The caller closes it. events: IN_ flags. */
gboolean watch_add(int *watch, const char *path, guint32 events, GError **error);

/* Forgets the changes so far, so that the descriptor is no longer readable. */
void watch_clear(int watch);
