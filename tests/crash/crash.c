/* Takes the place of common/crash.c. $UMPIRE_CRASH_AT lists points, with commas between them. The
 * program dies, as by SIGKILL from outside, when it has passed them all in that order. */
#include "common/crash.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>

void
crash_point(const char *name)
{
    static GMutex mutex;
    static const char *ahead;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (ahead == NULL)
        ahead = g_getenv("UMPIRE_CRASH_AT");
    size_t length = strlen(name);
    if (ahead == NULL || strcspn(ahead, ",") != length || !g_str_has_prefix(ahead, name))
        return;
    if (ahead[length] == ',') {
        ahead += length + 1;
        return;
    }
    fprintf(stderr, "Crashing at %s.\n", name);
    (void)raise(SIGKILL);
}
