/* png.h - a small palette PNG from a picture made mostly of flat colours. */
#pragma once
#include <cairo.h>
#include <glib.h>

/* `image` is CAIRO_FORMAT_RGB24. Colours are given up until the file is within most_bytes, or only
 * least_colours are left. */
GBytes *png_encode(cairo_surface_t *image, gsize most_bytes, guint least_colours);

/* The same in so many colours, from 2 to 256, whatever size that makes. */
GBytes *png_encode_in(cairo_surface_t *image, guint colours);
