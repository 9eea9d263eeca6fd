/* memory.h - what the program takes of the machine's memory, and what a daemon at rest keeps. */
#pragma once
#include <glib.h>

/* Returns freed pages to the system. The allocator does that by itself only while it is in use. */
void memory_give_back(void);

/* They speed a command, and would swell a daemon. The program starts without them. */
void memory_use_huge_pages(gboolean wanted);
