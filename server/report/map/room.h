/* room.h - the free space on a map, from which each label takes its own. */
#pragma once
#include "report/map/frame.h"

typedef struct Room Room;

Room *room_new(Box bounds);
void room_free(Room *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Room, room_free)

/* No label may then overlap the box. */
void room_take(Room *room, Box box);

/* Gives back a label's own box. */
void room_release(Room *room, Box box);

/* Labels then keep off the box where they can. */
void room_spare(Room *room, Box box);
void room_spare_line(Room *room, Point from, Point to);

/* TRUE if the box is within bounds and overlaps nothing taken. */
gboolean room_is_free(const Room *room, Box box);

/* Moves *box to the best free spot no more than `reach` from `subject`; FALSE if there is none. Of
 * equal spots, that below wins, then right, left and above. It takes nothing. */
gboolean room_find(const Room *room, Box subject, double reach, Box *box);

/* The point of a box that is nearest to another point. */
Point box_nearest(Box box, Point point);
