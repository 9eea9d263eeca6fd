#include "report/map/symbol.h"

#include <math.h>
#include <string.h>

enum {
    MOST_DEPTH = 2,
};

/* Shares of the symbol's width. */
#define DEPTH_SHIFT 0.085
#define ECHELON_HEIGHT 0.17
#define BAR_HEIGHT 0.09
#define POINTER_LENGTH 0.42
#define POINTER_HALF_BASE 0.3

/* Half a frame's width and height, and the corner of the box that its arm is drawn in. */
static const struct {
    Point half;
    Point inner;
} shapes[SHAPES] = {
    [SHAPE_RECTANGLE] = {{0.5, 0.33}, {0.5, 0.33}},
    [SHAPE_DIAMOND] = {{0.48, 0.48}, {0.24, 0.24}},
    [SHAPE_ROUND] = {{0.42, 0.42}, {0.3, 0.3}},
    [SHAPE_HEXAGON] = {{0.5, 0.36}, {0.27, 0.36}},
};

typedef enum {
    MARK_CROSS = 1 << 0,
    MARK_SLASH = 1 << 1,
    MARK_TRACK = 1 << 2,
    MARK_WINGS = 1 << 3,
    MARK_SHOT = 1 << 4,
    MARK_FLAG = 1 << 5,
    MARK_BRIDGE = 1 << 6,
    MARK_SPLIT = 1 << 7,
    MARK_QUERY = 1 << 8,
} Marks;

static unsigned
marks_of(const char *arm)
{
    static const struct {
        const char *arm;
        unsigned marks;
    } arms[] = {
        {"infantry", MARK_CROSS},
        {"mechanized", MARK_CROSS | MARK_TRACK},
        {"motorized", MARK_CROSS | MARK_SPLIT},
        {"armor", MARK_TRACK},
        {"airborne", MARK_CROSS | MARK_WINGS},
        {"cavalry", MARK_SLASH},
        {"artillery", MARK_SHOT},
        {"commander", MARK_FLAG},
        {"mixed", MARK_TRACK | MARK_SPLIT},
        {"pontoon", MARK_BRIDGE},
        {"unknown", MARK_QUERY},
        {"", MARK_QUERY},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(arms); i++) {
        if (g_str_equal(arms[i].arm, arm))
            return arms[i].marks;
    }
    return 0;
}

static const char *
echelon_of(const char *size)
{
    static const char *const echelons[][2] = {
        {"company", "I"},   {"battalion", "II"}, {"regiment", "III"}, {"brigade", "X"},
        {"division", "XX"}, {"corps", "XXX"},    {"army", "XXXX"},    {"army group", "XXXXX"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(echelons); i++) {
        if (g_strcmp0(echelons[i][0], size) == 0)
            return echelons[i][1];
    }
    return "";
}

void
symbol_trace_frame(cairo_t *cr, Shape shape, Point centre, double width)
{
    double x = round(shapes[shape].half.x * width), y = round(shapes[shape].half.y * width);
    if (shape == SHAPE_RECTANGLE) {
        pen_box(cr, box_around(centre, 2 * x, 2 * y));
    } else if (shape == SHAPE_DIAMOND) {
        pen_star(cr, centre, 2, y, x);
    } else if (shape == SHAPE_ROUND) {
        pen_circle(cr, centre, x);
    } else {
        double flat = shapes[shape].inner.x * width;
        cairo_move_to(cr, centre.x - x, centre.y);
        cairo_line_to(cr, centre.x - flat, centre.y - y);
        cairo_line_to(cr, centre.x + flat, centre.y - y);
        cairo_line_to(cr, centre.x + x, centre.y);
        cairo_line_to(cr, centre.x + flat, centre.y + y);
        cairo_line_to(cr, centre.x - flat, centre.y + y);
        cairo_close_path(cr);
    }
}

/* In a space where the symbol is 1 wide and centred on the origin. */
static void
trace_lines(cairo_t *cr, unsigned marks, Point inner)
{
    if (marks & (MARK_CROSS | MARK_SLASH))
        pen_line(cr, (Point){-inner.x, inner.y}, (Point){inner.x, -inner.y});
    if (marks & MARK_CROSS)
        pen_line(cr, (Point){-inner.x, -inner.y}, inner);
    if (marks & MARK_SPLIT)
        pen_line(cr, (Point){0, -inner.y}, (Point){0, inner.y});
    if (marks & MARK_TRACK) {
        double reach = inner.x > 0.4 ? 0.17 : 0.13, radius = inner.x > 0.4 ? 0.16 : 0.13;
        cairo_new_sub_path(cr);
        cairo_arc(cr, reach, 0, radius, -G_PI / 2, G_PI / 2);
        cairo_arc(cr, -reach, 0, radius, G_PI / 2, -G_PI / 2);
        cairo_close_path(cr);
    }
    if (marks & MARK_WINGS) {
        pen_bend(cr, (Point){-0.16, 0.28}, (Point){-0.08, 0.1}, (Point){0, 0.28});
        pen_bend(cr, (Point){0, 0.28}, (Point){0.08, 0.1}, (Point){0.16, 0.28});
    }
    for (int flank = -1; flank <= 1 && (marks & MARK_BRIDGE); flank += 2) {
        pen_line(cr, (Point){-0.25, flank * 0.16}, (Point){-0.16, flank * 0.07});
        cairo_line_to(cr, 0.16, flank * 0.07);
        cairo_line_to(cr, 0.25, flank * 0.16);
    }
    if (marks & MARK_QUERY) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, 0, -0.1, 0.11, G_PI, G_PI * 2.3);
        cairo_line_to(cr, 0, 0.04);
        cairo_line_to(cr, 0, 0.1);
        pen_line(cr, (Point){0, 0.17}, (Point){0, 0.24});
    }
}

static void
draw_arm(cairo_t *cr, const Symbol *symbol, Point centre, double width, Colour ink)
{
    unsigned marks = marks_of(symbol->arm);
    cairo_save(cr);
    cairo_translate(cr, centre.x, centre.y);
    cairo_scale(cr, width, width);
    trace_lines(cr, marks, shapes[symbol->livery.shape].inner);
    pen_stroke(cr, ink, MAX(0.045, 1.1 / width));
    if (marks & MARK_SHOT)
        pen_circle(cr, (Point){0, 0}, 0.12);
    if (marks & MARK_FLAG)
        pen_star(cr, (Point){0, 0.02}, 5, 0.26, 0.1);
    pen_fill(cr, ink);
    cairo_restore(cr);
}

static void
draw_echelon(cairo_t *cr, const char *echelon, Point foot, double width, Colour ink)
{
    double height = width * ECHELON_HEIGHT, pitch = height * (*echelon == 'X' ? 1.15 : 0.7);
    int count = (int)strlen(echelon);
    for (int i = 0; i < count; i++) {
        double x = foot.x + pitch * (i - (count - 1) / 2.0);
        double lean = echelon[i] == 'X' ? height * 0.4 : 0;
        pen_line(cr, (Point){x - lean, foot.y}, (Point){x + lean, foot.y - height});
        pen_line(cr, (Point){x + lean, foot.y}, (Point){x - lean, foot.y - height});
    }
    pen_casing(cr, COLOUR_PAPER, 4.5);
    pen_stroke(cr, ink, 1.7);
}

static void
draw_bar(cairo_t *cr, double strength, Point top, double width)
{
    Box bar = {round(top.x - width / 2), round(top.y), round(width), round(width * BAR_HEIGHT)};
    pen_box(cr, bar);
    pen_outline(cr, COLOUR_WHITE, COLOUR_INK, 1);
    bar.width = round(bar.width * MIN(strength, 1));
    pen_box(cr, bar);
    pen_fill(cr, COLOUR_INK);
}

void
symbol_warning(cairo_t *cr, Point centre, double radius)
{
    pen_star(cr, centre, 3, radius * 1.15, radius * 0.575);
    pen_outline(cr, COLOUR_GOLD, COLOUR_INK, 1.2);
    pen_line(cr, (Point){centre.x, centre.y - radius * 0.55}, (Point){centre.x, centre.y + 0.05});
    pen_line(cr, (Point){centre.x, centre.y + radius * 0.17},
             (Point){centre.x, centre.y + radius * 0.4});
    pen_stroke(cr, COLOUR_INK, radius * 0.22);
}

/* A point so far beyond the frame towards an edge of the hex, and so far to the right of that line.
 * Both are shares of the width. */
static Point
towards_edge(const Symbol *symbol, Point centre, double width, int way, Point offset)
{
    Point along = {sin(way * G_PI / 3), -cos(way * G_PI / 3)};
    Shape shape = symbol->livery.shape;
    double out = offset.y + (way % 3 == 0               ? shapes[shape].half.y
                             : shape == SHAPE_RECTANGLE ? 0.56
                                                        : 0.4);
    return (Point){centre.x + (along.x * out - along.y * offset.x) * width,
                   centre.y + (along.y * out + along.x * offset.x) * width};
}

static const Point pointer[] = {
    {-POINTER_HALF_BASE, 0}, {0, POINTER_LENGTH}, {POINTER_HALF_BASE, 0}};

static void
draw_facings(cairo_t *cr, const Symbol *symbol, Point centre, double width)
{
    for (int way = DIRECTION_N; way < DIRECTIONS; way++) {
        if ((symbol->facings & 1U << way) == 0)
            continue;
        for (gsize i = 0; i < G_N_ELEMENTS(pointer); i++) {
            Point corner = towards_edge(symbol, centre, width, way, pointer[i]);
            cairo_line_to(cr, corner.x, corner.y);
        }
        cairo_close_path(cr);
        pen_casing(cr, COLOUR_WHITE, 3);
        pen_fill(cr, COLOUR_INK);
    }
}

/* A pointer to the north takes its place. */
static const char *
echelon_shown(const Symbol *symbol)
{
    return symbol->bare || (symbol->facings & 1U << DIRECTION_N) != 0 ? ""
                                                                      : echelon_of(symbol->size);
}

void
symbol_draw(cairo_t *cr, const Symbol *symbol, Point centre, double width)
{
    const Livery *livery = &symbol->livery;
    gboolean full = !symbol->bare;
    Colour ink = symbol->stale ? COLOUR_FAINT_INK : COLOUR_INK;
    double half = round(shapes[livery->shape].half.y * width);
    for (int layer = full ? MIN(symbol->depth, MOST_DEPTH) : 0; layer >= 0; layer--) {
        double shift = round(width * DEPTH_SHIFT) * layer;
        double rise = livery->shape == SHAPE_DIAMOND ? 0 : shift;
        symbol_trace_frame(cr, livery->shape, (Point){centre.x + 2 * shift - rise, centre.y - rise},
                           width);
        pen_dash(cr, symbol->stale ? width / 8 : 0, width / 12);
        pen_outline(cr, symbol->stale ? livery->pale : livery->fill,
                    symbol->stale ? livery->dark : ink, width > 22 ? 2 : 1.2);
    }
    pen_dash(cr, 0, 0);
    draw_arm(cr, symbol, centre, width, ink);
    draw_echelon(cr, echelon_shown(symbol), (Point){centre.x, centre.y - half - 3}, width, ink);
    if (full && symbol->strength >= 0)
        draw_bar(cr, symbol->strength, (Point){centre.x, centre.y + half + 3}, width);
    draw_facings(cr, symbol, centre, width);
    if (symbol->warning)
        symbol_warning(cr, (Point){centre.x - width * 0.45, centre.y - width * 0.3},
                       MAX(width * 0.22, 5));
}

Box
symbol_box(const Symbol *symbol, Point centre, double width)
{
    Point half = shapes[symbol->livery.shape].half;
    Box box = box_around(centre, 2 * half.x * width + 2, 2 * half.y * width + 2);
    if (!symbol->bare) {
        double shift = round(width * DEPTH_SHIFT) * MIN(symbol->depth, MOST_DEPTH);
        double above = *echelon_shown(symbol) != '\0' ? width * ECHELON_HEIGHT + 3 : shift;
        box.width += symbol->livery.shape == SHAPE_DIAMOND ? 2 * shift : shift;
        box.y -= above;
        box.height += above + (symbol->strength >= 0 ? width * BAR_HEIGHT + 3 : 0);
    }
    for (int way = DIRECTION_N; way < DIRECTIONS; way++) {
        if ((symbol->facings & 1U << way) == 0)
            continue;
        Point tip = towards_edge(symbol, centre, width, way, pointer[1]);
        Point from = {MIN(box.x, tip.x), MIN(box.y, tip.y)};
        box = (Box){from.x, from.y, MAX(box.x + box.width, tip.x) - from.x,
                    MAX(box.y + box.height, tip.y) - from.y};
    }
    return box;
}
