/* roll.h - the words beside a stack. */
#pragma once
#include "report/map/lettering.h"
#include "report/map/pieces.h"

/* Its members, one a line with strength and, for an old contact, the turn: "4 Armd 85". Those
 * past most_lines are counted instead. */
PangoLayout *roll_list(PangoContext *context, const View *view, const Stack *stack, double size,
                       guint most_lines);
