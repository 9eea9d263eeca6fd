/* picture.h - a painted PNG, read back by libpng through cairo. */
#pragma once
#include "report/map/pen.h"

typedef struct {
    cairo_surface_t *image;
    ChartGeometry geometry;
    Grid grid;
} Picture;

Picture *picture_of(const View *view, const ChartRequest *request);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

/* The pixel that far, in hexes, from a hex's centre, found by the chart's published geometry. */
Colour picture_at(const Picture *picture, Hex hex, double right, double down);

/* The share of pixels within `reach` hexes of that point that are near a colour. */
double picture_share(const Picture *picture, Hex hex, Point offset, double reach, Colour colour);

/* The greatest difference in any channel. */
int colour_gap(Colour a, Colour b);
