/* legend.h - the key under the map, which explains what this picture shows and no more, and the
 * map's credit. A report's map does not explain again the arms, places and roads. */
#pragma once
#include "report/map/lettering.h"
#include "report/map/pieces.h"

/* In pixels. */
int legend_height(const Frame *frame, const View *view, const Pieces *pieces);

void legend_draw(cairo_t *cr, PangoContext *context, const Frame *frame, const View *view,
                 const Pieces *pieces, int top);
