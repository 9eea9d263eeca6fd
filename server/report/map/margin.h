/* margin.h - the title above the map, and the rulers round it. */
#pragma once
#include "report/map/lettering.h"

/* `caption` may be NULL. */
void margin_draw(cairo_t *cr, PangoContext *context, const Frame *frame, const View *view,
                 const char *caption);
