/* crowd.h - the open connections, and which must make room when there are too many.
 *
 * It is the longest idle of the client that has the most. So no client can keep another out, and
 * behind a proxy, where all are one client, stalled connections give way to new ones. A Crowd
 * serves one thread. */
#pragma once
#include <gio/gio.h>

typedef struct Crowd Crowd;
typedef struct Caller Caller;

Crowd *crowd_new(guint room);
void crowd_free(Crowd *crowd);

/* Borrows the socket until crowd_leave. To make room it shuts another down, whose owner then sees
 * the end of its input. */
Caller *crowd_join(Crowd *crowd, int socket, const char *client);
void crowd_leave(Crowd *crowd, Caller *caller);

/* A caller whose whole request is being worked on is not idle. */
void crowd_set_served(Crowd *crowd, Caller *caller, gboolean served);
