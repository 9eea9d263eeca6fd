#include "report/map/sign.h"

#include "report/map/symbol.h"

#define LEAST_BADGE_RADIUS 5.6

double
sign_radius(Sign sign, double size)
{
    static const double shares[SIGNS] = {
        [SIGN_TOWN] = 0.75,   [SIGN_CITY] = 1.15, [SIGN_FORTRESS] = 1.6,
        [SIGN_OBJECTIVE] = 1, [SIGN_PORT] = 1,    [SIGN_AIRFIELD] = 1,
        [SIGN_DEPOT] = 0.9,   [SIGN_MARKER] = 1,  [SIGN_BATTLE] = 1.4,
    };
    return size * shares[sign];
}

/* Where there is room, the holder's frame stands inside, so that colour is not the only clue. */
static void
draw_settlement(cairo_t *cr, Point centre, double radius, const Livery *holder)
{
    gboolean roomy = radius >= LEAST_BADGE_RADIUS;
    pen_circle(cr, centre, radius);
    pen_outline(cr, holder != NULL ? holder->fill : COLOUR_WHITE, COLOUR_INK, roomy ? 1.8 : 1.1);
    if (holder != NULL && roomy) {
        symbol_trace_frame(cr, holder->shape, centre, radius);
        pen_fill(cr, COLOUR_INK);
    }
}

static void
draw_anchor(cairo_t *cr, Point at, double r)
{
    pen_circle(cr, (Point){at.x, at.y - r * 0.7}, r * 0.2);
    pen_line(cr, (Point){at.x, at.y - r * 0.5}, (Point){at.x, at.y + r * 0.85});
    pen_line(cr, (Point){at.x - r * 0.42, at.y - r * 0.25},
             (Point){at.x + r * 0.42, at.y - r * 0.25});
    cairo_new_sub_path(cr);
    cairo_arc(cr, at.x, at.y + r * 0.1, r * 0.75, 0.1, G_PI - 0.1);
    pen_casing(cr, COLOUR_PAPER, r * 0.2 + 2.5);
    pen_stroke(cr, COLOUR_INK, MAX(r * 0.2, 1.3));
}

static void
draw_compass_rose(cairo_t *cr, Point at, double r)
{
    pen_circle(cr, at, r * 0.62);
    pen_outline(cr, COLOUR_WHITE, COLOUR_INK, 1.1);
    pen_star(cr, at, 4, r * 1.1, r * 0.28);
    pen_fill(cr, COLOUR_INK);
}

static void
draw_depot(cairo_t *cr, Point at, double r, const Livery *livery)
{
    pen_circle(cr, at, r);
    pen_outline(cr, COLOUR_WHITE, livery->dark, MAX(r * 0.2, 1));
    cairo_arc(cr, at.x, at.y, r, 0.2, G_PI - 0.2);
    pen_fill(cr, livery->dark);
}

static void
draw_pennant(cairo_t *cr, Point at, double r, const Livery *livery)
{
    pen_line(cr, (Point){at.x - r * 0.7, at.y + r}, (Point){at.x - r * 0.7, at.y - r});
    cairo_line_to(cr, at.x + r, at.y - r * 0.4);
    cairo_line_to(cr, at.x - r * 0.7, at.y + r * 0.2);
    pen_outline(cr, livery->fill, COLOUR_INK, MAX(r * 0.16, 1));
}

void
sign_draw(cairo_t *cr, Sign sign, Point centre, double size, const Livery *holder)
{
    const Livery livery = holder != NULL ? *holder : livery_of(NULL, NULL);
    double radius = sign_radius(sign, size);
    switch (sign) {
    case SIGN_FORTRESS:
        pen_star(cr, centre, 6, radius, radius * 0.66);
        pen_fill(cr, COLOUR_INK);
        draw_settlement(cr, centre, radius * 0.58, holder);
        break;
    case SIGN_OBJECTIVE:
        pen_star(cr, centre, 5, radius * 1.05, radius * 0.47);
        pen_outline(cr, COLOUR_GOLD, COLOUR_INK, 1.1);
        break;
    case SIGN_PORT:
        draw_anchor(cr, centre, radius);
        break;
    case SIGN_AIRFIELD:
        draw_compass_rose(cr, centre, radius);
        break;
    case SIGN_DEPOT:
        draw_depot(cr, centre, radius, &livery);
        break;
    case SIGN_MARKER:
        draw_pennant(cr, centre, radius, &livery);
        break;
    case SIGN_BATTLE:
        pen_star(cr, centre, 12, radius, radius * 0.68);
        pen_outline(cr, COLOUR_GOLD, 0x8a2b00, 1.6);
        break;
    default:
        draw_settlement(cr, centre, radius, holder);
    }
}
