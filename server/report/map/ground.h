/* ground.h - sea, land, terrain and the hex grid, and the veil over what was not scouted. */
#pragma once
#include "report/map/pen.h"

/* A backdrop (see backdrop.h), if not NULL, takes the place of the colours of land and sea. */
void ground_draw(cairo_t *cr, const Frame *frame, const View *view, cairo_surface_t *backdrop);

/* FALSE for the umpire, in open play, and under rules that keep no record of scouting. */
gboolean ground_is_veiled(const View *view);

/* For the legend. */
void ground_sample(cairo_t *cr, Box box, Terrain terrain);
void ground_sample_veil(cairo_t *cr, Box box);
