#include "daemon/memory.h"

#include <glib.h>
#include <jemalloc/jemalloc.h>
#include <sys/prctl.h>

/* A build with sanitizers has no jemalloc. */
#pragma weak mallctl

/* With ordinary pages, a large turn spends a sixth of its time in faults. With one arena, even
 * for pictures, each thread can use what another has freed. */
const char *malloc_conf = "thp:always,narenas:1,oversize_threshold:0";

void
memory_keep_small(void)
{
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

void
memory_give_back(void)
{
    if (mallctl == NULL)
        return;
    mallctl("thread.tcache.flush", NULL, NULL, NULL, 0);
    mallctl("arena." G_STRINGIFY(MALLCTL_ARENAS_ALL) ".purge", NULL, NULL, NULL, 0);
}
