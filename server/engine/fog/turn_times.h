/* turn_times.h - when turns begin. A time is in minutes from the midnight before the start. */
#pragma once
#include "engine/fog/view.h"

/* The turn after the last begins when the game ends. */
gint64 turn_begins(const View *view, int turn);

/* The turn in which a time falls, from the open one to the one after the last. Of turns that begin
 * together it is the first. 0 for a time before the open turn. */
int turn_at(const View *view, gint64 time);

/* The turn that begins at a time of day (1630) on the open turn's day or the next, or 0. */
int turn_beginning_at(const View *view, int clock);
