/* labels.h - every word and number on the map itself. No label overlaps another or a symbol; one
 * that finds no room is left out, and never cut. */
#pragma once
#include "report/map/lettering.h"
#include "report/map/pieces.h"

typedef struct {
    Box box;
    PangoLayout *layout; /* NULL for a hex's number */
    Hex number;
    const Stack *stack; /* whose tag it is, or NULL */
    Colour ink;
    Colour halo;
    Colour plate;    /* 0 for bare text */
    unsigned badges; /* as in Site */
    gboolean tied;   /* a line joins it to its subject */
    Box subject;
} Label;

typedef struct {
    GArray *placed;  /* of Label */
    GArray *unnamed; /* of Hex, sorted: those that the list under the map must give */
} Labels;

Labels labels_place(PangoContext *context, const Frame *frame, const View *view,
                    const Pieces *pieces);
void labels_clear(Labels *labels);

/* The size of hex numbers, and of the badges beside a name, in pixels. */
double labels_number_size(const Frame *frame);
double labels_badge_width(const Frame *frame);

void labels_draw(cairo_t *cr, PangoContext *context, const Frame *frame, const GArray *labels);
