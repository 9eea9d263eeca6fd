/* archivist.h - the daemon's scheduled backups. Each is written in a thread, so mail flows on. */
#pragma once
#include "campaign/home.h"

typedef struct Archivist Archivist;

/* Borrows the home, and works from the default main context. */
Archivist *archivist_new(Home *home);

/* Gives up a backup under way, and runs the main context until its thread is done. */
void archivist_free(Archivist *archivist);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archivist, archivist_free)

/* For a home with no daemon: makes the backup if one is due. A failure is logged and noted. */
void archivist_run_once(Home *home);
