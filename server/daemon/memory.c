#include "daemon/memory.h"

#include <glib.h>
#include <jemalloc/jemalloc.h>

/* A build with sanitizers has no jemalloc. */
#pragma weak mallctl

void
memory_give_back(void)
{
    if (mallctl == NULL)
        return;
    mallctl("thread.tcache.flush", NULL, NULL, NULL, 0);
    mallctl("arena." G_STRINGIFY(MALLCTL_ARENAS_ALL) ".purge", NULL, NULL, NULL, 0);
}
