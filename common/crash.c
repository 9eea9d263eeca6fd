#include "common/crash.h"

void
crash_point(const char *name)
{
    (void)name;
}
