#include "common/watch.h"

#include <errno.h>
#include <unistd.h>

gboolean
watch_add(int *watch, const char *path, guint32 events, GError **error)
{
    if (*watch < 0)
        *watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (*watch >= 0 && inotify_add_watch(*watch, path, events) >= 0)
        return TRUE;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "Cannot watch %s: %s.", path,
                g_strerror(errno));
    return FALSE;
}

void
watch_clear(int watch)
{
    char events[4096];
    while (read(watch, events, sizeof events) > 0)
        continue;
}
