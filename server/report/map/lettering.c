#include "report/map/lettering.h"

#include <math.h>

enum {
    MOST_CHARACTERS = 400,
    LEAST_SIZE = 16,
};

PangoContext *
lettering_context(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_ON);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

static PangoFontDescription *
describe(Face face, double size)
{
    PangoFontDescription *font = pango_font_description_new();
    gboolean serif = face == FACE_ITALIC || face == FACE_TITLE;
    pango_font_description_set_family_static(font, serif ? "DejaVu Serif" : "DejaVu Sans");
    pango_font_description_set_stretch(font, PANGO_STRETCH_SEMI_CONDENSED);
    if (face == FACE_BOLD || face == FACE_TITLE)
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    if (face == FACE_ITALIC)
        pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    pango_font_description_set_absolute_size(font, round(size) * PANGO_SCALE);
    return font;
}

PangoLayout *
lettering_line(PangoContext *context, const char *text, Face face, double size, double most_width)
{
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = describe(face, size);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (g_utf8_strlen(valid, -1) > MOST_CHARACTERS)
        *g_utf8_offset_to_pointer(valid, MOST_CHARACTERS) = '\0';
    pango_layout_set_text(layout, g_strdelimit(valid, "\t\r\n", ' '), -1);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_width(layout, (int)most_width * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    return layout;
}

Box
lettering_box(PangoLayout *layout)
{
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    return (Box){0, 0, width, height};
}

void
lettering_draw(cairo_t *cr, PangoLayout *layout, Point top_left, Colour colour)
{
    pen_colour(cr, colour);
    cairo_move_to(cr, round(top_left.x), round(top_left.y));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void
lettering_halo(cairo_t *cr, PangoLayout *layout, Point top_left, Colour colour)
{
    if (cairo_surface_get_type(cairo_get_target(cr)) != CAIRO_SURFACE_TYPE_IMAGE) {
        cairo_move_to(cr, round(top_left.x), round(top_left.y));
        pango_cairo_layout_path(cr, layout);
        pen_stroke(cr, colour, 3.5);
        return;
    }
    /* Stamping cached glyphs is many times quicker than stroking their outlines. */
    static const Point shifts[] = {{-2, 0},  {2, 0},  {0, -2}, {0, 2},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(shifts); i++)
        lettering_draw(cr, layout, (Point){top_left.x + shifts[i].x, top_left.y + shifts[i].y},
                       colour);
}

double
lettering_write(cairo_t *cr, PangoContext *context, const char *text, Face face, double size,
                Box within, Colour colour)
{
    g_autoptr(PangoLayout) layout = lettering_line(context, text, face, size, within.width);
    for (int smaller = (int)size - 2; pango_layout_is_ellipsized(layout) && smaller >= LEAST_SIZE;
         smaller -= 2) {
        g_object_unref(layout);
        layout = lettering_line(context, text, face, smaller, within.width);
    }
    Box box = lettering_box(layout);
    lettering_draw(cr, layout, (Point){within.x, box_centre(within).y - box.height / 2}, colour);
    return box.width;
}

void
lettering_choose_digits(cairo_t *cr, PangoContext *context, Face face, double size)
{
    PangoFontDescription *description = describe(face, size);
    g_autoptr(PangoFont) font = pango_context_load_font(context, description);
    pango_font_description_free(description);
    if (font != NULL)
        cairo_set_scaled_font(cr, pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)));
}

void
lettering_digits(cairo_t *cr, const char *digits, Point centre)
{
    cairo_text_extents_t extents;
    cairo_text_extents(cr, digits, &extents);
    cairo_move_to(cr, round(centre.x - extents.x_advance / 2),
                  round(centre.y - extents.y_bearing / 2));
    cairo_show_text(cr, digits);
    cairo_new_path(cr);
}
