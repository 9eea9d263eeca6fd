/* margin.h - the title above the map, and the rulers round it. */
#pragma once
#include "report/map/lettering.h"

enum {
    COLOUR_FIRST_MAP = 0x7b3fa0,
};

/* On a command's second map, marks the ground that its first one shows. */
void margin_outline_first_map(cairo_t *cr, const Frame *frame);

/* `caption` may be NULL. */
void margin_draw(cairo_t *cr, PangoContext *context, const Frame *frame, const View *view,
                 const char *caption);
