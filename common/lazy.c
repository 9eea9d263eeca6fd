#include "common/lazy.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

/* Ends with a NULL name. A program that is linked without the stubs has none. */
extern LazyCall lazy_calls[] __attribute__((weak));

void *
lazy_bind(LazyCall *call)
{
    int callers_errno = errno;
    void *library = dlopen(call->library, RTLD_LAZY);
    void *address = library != NULL ? dlsym(library, call->name) : NULL;
    if (address == NULL) {
        fprintf(stderr, "umpire: Cannot load a library: %s. Install its package again.\n",
                dlerror());
        _Exit(EXIT_FAILURE);
    }
    g_atomic_pointer_set(&call->address, address);
    errno = callers_errno;
    return address;
}

void
lazy_load(const char *prefix)
{
    for (LazyCall *call = lazy_calls; call != NULL && call->name != NULL; call++) {
        if (g_str_has_prefix(call->library, prefix))
            lazy_bind(call);
    }
}
