/* memory.h - what a daemon at rest keeps of the machine's memory. */
#pragma once

/* Returns freed pages to the system. The allocator does that by itself only while it is in use. */
void memory_give_back(void);

/* Does without the huge pages that speed a command, here and in child processes. */
void memory_keep_small(void);
