#include "daemon/memory.h"

#include <jemalloc/jemalloc.h>
#include <sys/prctl.h>

/* A build with sanitizers has no jemalloc. */
#pragma weak mallctl

/* With ordinary pages, a large turn spends a sixth of its time in faults. With one arena, even
 * for pictures, each thread can use what another has freed. */
const char *malloc_conf = "thp:always,narenas:1,oversize_threshold:0";

static gboolean forbidden; /* by whoever started the program */

static void
start_small(void)
{
    forbidden = prctl(PR_GET_THP_DISABLE, 0, 0, 0, 0) != 0;
    memory_use_huge_pages(FALSE);
}

/* Libraries allocate as they are loaded, and the first few bytes would cost two huge pages. */
static void (*const before_libraries)(void)
    __attribute__((section(".preinit_array"), used)) = start_small;

void
memory_use_huge_pages(gboolean wanted)
{
    if (!forbidden)
        prctl(PR_SET_THP_DISABLE, !wanted, 0, 0, 0);
}

void
memory_give_back(void)
{
    if (mallctl == NULL)
        return;
    mallctl("thread.tcache.flush", NULL, NULL, NULL, 0);
    mallctl("arena." G_STRINGIFY(MALLCTL_ARENAS_ALL) ".purge", NULL, NULL, NULL, 0);
}
