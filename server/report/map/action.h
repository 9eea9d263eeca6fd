/* action.h - what the turn left on the ground: lines of supply, moves and battles. */
#pragma once
#include "report/map/pen.h"

void action_draw_supply(cairo_t *cr, const Frame *frame, const View *view);
void action_draw_moves(cairo_t *cr, const Frame *frame, const View *view);

/* The hexes (a new GArray of Hex) in the frame where there was a battle, each once. */
GArray *action_battles(const Frame *frame, const View *view);

/* For the legend. The first strokes the current path. */
void action_stroke_supply(cairo_t *cr, const Frame *frame, Livery livery);
void action_arrow(cairo_t *cr, const Point *points, guint count, double width, Livery livery);
