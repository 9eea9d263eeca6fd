/* symbol.h - a force's military symbol, after NATO's APP-6: frame, arm and echelon. */
#pragma once
#include "report/map/pen.h"

typedef struct {
    Livery livery;
    const char *arm;  /* GLYPH_ARM's word; "" if unknown, which draws a question mark */
    const char *size; /* GLYPH_SIZE's word; may be NULL */
    int depth;        /* how many more are stacked under it */
    double strength;  /* 0 to 1 draws a bar; less draws none */
    gboolean stale;   /* pale, with a broken frame */
    gboolean warning;
    gboolean bare;    /* without echelon, bar and depth, for a small scale */
    unsigned facings; /* a bit for each Direction that it, or one under it, faces */
} Symbol;

/* `width` is that of a rectangular frame. */
void symbol_draw(cairo_t *cr, const Symbol *symbol, Point centre, double width);

/* All that symbol_draw() covers. */
Box symbol_box(const Symbol *symbol, Point centre, double width);

/* Adds a frame to the path. */
void symbol_trace_frame(cairo_t *cr, Shape shape, Point centre, double width);

void symbol_warning(cairo_t *cr, Point centre, double radius);
