#include "report/map/labels.h"

#include <math.h>

#include "report/map/label_space.h"

static void
draw_tie(cairo_t *cr, const Label *label)
{
    Point end = box_nearest(label->box, box_centre(label->subject));
    Point start = point_between(box_nearest(label->subject, end), box_centre(label->subject), 0.2);
    pen_line(cr, start, end);
    pen_casing(cr, COLOUR_PAPER, label->plate != 0 ? 4 : 3.5);
    pen_stroke(cr, label->stack != NULL ? label->stack->symbol.livery.dark : label->ink,
               label->plate != 0 ? 2 : 1.5);
}

static void
draw_words(cairo_t *cr, const Frame *frame, const Label *label)
{
    Box box = label->box;
    double badge = labels_badge_width(frame), text = lettering_box(label->layout).width;
    double padding = (box.width - text - __builtin_popcount(label->badges) * badge) / 2;
    Point at = {box.x + padding,
                box.y + floor((box.height - lettering_box(label->layout).height + 1) / 2)};
    if (label->plate != 0) {
        pen_box(cr, (Box){box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1});
        pen_outline(cr, label->plate, label->ink, 1);
    }
    if (label->halo != 0)
        lettering_halo(cr, label->layout, at, label->halo);
    lettering_draw(cr, label->layout, at, label->ink);

    Point centre = {at.x + text + badge / 2 + 1, box_centre(box).y};
    for (Sign sign = 0; sign < SIGNS; sign++) {
        if ((label->badges & 1U << sign) != 0) {
            sign_draw(cr, sign, centre, badge / 2 - 1, NULL);
            centre.x += badge;
        }
    }
}

/* A pale slip under each number keeps roads and rivers from running through its digits. */
static void
draw_numbers(cairo_t *cr, PangoContext *context, const Frame *frame, const GArray *labels)
{
    lettering_choose_digits(cr, context, FACE_PLAIN, labels_number_size(frame));
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        if (label->layout != NULL)
            continue;
        Box box = label->box;
        cairo_rectangle(cr, (int)box.x, (int)box.y, (int)box.width + 1, (int)box.height + 1);
        pen_tint(cr, COLOUR_PAPER, label->ink == COLOUR_INK ? 0.9 : 0.7);
        cairo_fill(cr);
        pen_colour(cr, label->ink);
        lettering_digits(cr, hex_name(frame->grid, label->number).text, box_centre(box));
    }
}

void
labels_draw(cairo_t *cr, PangoContext *context, const Frame *frame, const GArray *labels)
{
    for (guint i = 0; i < labels->len; i++) {
        if (g_array_index(labels, Label, i).tied)
            draw_tie(cr, &g_array_index(labels, Label, i));
    }
    draw_numbers(cr, context, frame, labels);
    for (guint i = 0; i < labels->len; i++) {
        if (g_array_index(labels, Label, i).layout != NULL)
            draw_words(cr, frame, &g_array_index(labels, Label, i));
    }
}
