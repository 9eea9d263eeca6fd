/* sheet.h - a chart laid out and ready to draw, in any format. */
#pragma once
#include "report/map/labels.h"

typedef struct {
    const View *view;            /* borrowed */
    const ChartRequest *request; /* borrowed */
    PangoContext *context;
    Frame frame;
    Pieces pieces;
    Labels labels;
    PangoLayout *list; /* of what the labels leave unsaid; may be NULL */
    int list_top;
    int legend_top;
    int height;
} Sheet;

Sheet *sheet_new(const View *view, const ChartRequest *request);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)
