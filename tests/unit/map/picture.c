#include "tests/unit/map/picture.h"

#include <string.h>

typedef struct {
    const guint8 *data;
    gsize left;
} Unread;

static cairo_status_t
read_some(void *closure, unsigned char *data, unsigned int length)
{
    Unread *unread = closure;
    g_assert_cmpuint(length, <=, unread->left);
    memcpy(data, unread->data, length);
    unread->data += length;
    unread->left -= length;
    return CAIRO_STATUS_SUCCESS;
}

Picture *
picture_of(const View *view, const ChartRequest *request)
{
    g_autoptr(GBytes) file = chart_paint(view, request);
    Unread unread = {g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
    g_assert_cmpuint(unread.left, <=, CHART_MAX_PNG_BYTES);
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){cairo_image_surface_create_from_png_stream(read_some, &unread),
                         chart_geometry(view, request), *view->board->grid};
    g_assert_cmpint(cairo_image_surface_get_width(picture->image), ==, picture->geometry.width);
    g_assert_cmpint(cairo_image_surface_get_height(picture->image), ==, picture->geometry.height);
    return picture;
}

void
picture_free(Picture *picture)
{
    cairo_surface_destroy(picture->image);
    g_free(picture);
}

Colour
picture_at(const Picture *picture, Hex hex, double right, double down)
{
    const ChartGeometry *geometry = &picture->geometry;
    Point centre = hex_centre(&picture->grid, hex);
    int x = (int)(geometry->origin.x + (centre.x + right) * geometry->scale.x);
    int y = (int)(geometry->origin.y + (centre.y + down) * geometry->scale.y);
    g_assert_true(x >= 0 && x < geometry->width && y >= 0 && y < geometry->height);
    const guint8 *row = cairo_image_surface_get_data(picture->image) +
                        (gsize)y * cairo_image_surface_get_stride(picture->image);
    return ((const guint32 *)(gconstpointer)row)[x] & 0xffffff;
}

int
colour_gap(Colour a, Colour b)
{
    int gap = 0;
    for (int shift = 0; shift < 24; shift += 8)
        gap = MAX(gap, ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return gap;
}

double
picture_share(const Picture *picture, Hex hex, Point offset, double reach, Colour colour)
{
    const int steps = 20;
    int count = 0;
    for (int x = -steps; x < steps; x++) {
        for (int y = -steps; y < steps; y++)
            count += colour_gap(colour, picture_at(picture, hex, offset.x + reach * x / steps,
                                                   offset.y + reach * y / steps)) < 16;
    }
    return count / (4.0 * steps * steps);
}
