/* backdrop.h - the organiser's own picture, fitted under a frame's hexes. */
#pragma once
#include "report/map/pen.h"

/* An image the size of frame->map, paled so that the pieces stand out. NULL if the map has no
 * picture. */
cairo_surface_t *backdrop_new(const Frame *frame, const Map *map);

enum {
    BACKDROP_MOST_COLOURS = 16,
};

typedef struct {
    int colours; /* at most */
    int grain;   /* the side of a square of one colour, in pixels */
    int slack;   /* how much worse a neighbour's colour may fit and still be taken, squared */
} Coarseness;

/* A copy in a few flat colours. A scan's speckle and shading, which
 * fill a PNG, go; its lines and lettering stay. */
cairo_surface_t *backdrop_simplify(cairo_surface_t *backdrop, Coarseness coarseness);
