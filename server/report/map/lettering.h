/* lettering.h - text on a chart. It is always plain text: nothing here reads markup. */
#pragma once
#include <pango/pangocairo.h>

#include "report/map/pen.h"

typedef enum {
    FACE_PLAIN,
    FACE_BOLD,
    FACE_ITALIC,
    FACE_TITLE,
} Face;

/* Its measures are the same for every format and whatever the machine's font settings. */
PangoContext *lettering_context(void);

/* One line, cut short with an ellipsis past most_width. The size is in pixels. */
PangoLayout *lettering_line(PangoContext *context, const char *text, Face face, double size,
                            double most_width);

/* The box that a layout fills when its top left is at (0, 0). */
Box lettering_box(PangoLayout *layout);

void lettering_draw(cairo_t *cr, PangoLayout *layout, Point top_left, Colour colour);

/* A pale rim, to go under text that crosses lines. */
void lettering_halo(cairo_t *cr, PangoLayout *layout, Point top_left, Colour colour);

/* Draws one line at the left of a box, half way up, and smaller if it must be to fit. Returns its
 * width. */
double lettering_write(cairo_t *cr, PangoContext *context, const char *text, Face face, double size,
                       Box within, Colour colour);

/* Hex numbers are too many to lay out one by one. Choose their font, which holds until other text
 * is drawn, and then centre each on its point in the current colour. */
void lettering_choose_digits(cairo_t *cr, PangoContext *context, Face face, double size);
void lettering_digits(cairo_t *cr, const char *digits, Point centre);
