#include "report/map/chart.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>

#include "report/map/action.h"
#include "report/map/ground.h"
#include "report/map/legend.h"
#include "report/map/margin.h"
#include "report/map/png.h"
#include "report/map/sheet.h"
#include "report/map/ways.h"

/* NULL where the scenario's title will do. */
static char *
caption_of(const View *view, const ChartRequest *request)
{
    if (request->caption != NULL || !grid_contains(view->board->grid, request->around))
        return g_strdup(request->caption);
    g_autofree char *place = board_describe_hex(view->board, request->around);
    return g_strconcat("Around ", place, NULL);
}

static void
draw(cairo_surface_t *surface, const Sheet *sheet)
{
    const Frame *frame = &sheet->frame;
    const View *view = sheet->view;
    PangoContext *context = sheet->context;
    cairo_t *cr = cairo_create(surface);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_tolerance(cr, 0.25);
    pen_colour(cr, COLOUR_PAPER);
    cairo_paint(cr);

    cairo_save(cr);
    pen_box(cr, frame->map);
    cairo_clip(cr);
    ground_draw(cr, frame, view);
    ways_draw(cr, frame, view->board);
    action_draw_supply(cr, frame, view);
    pieces_draw_battles(cr, frame, &sheet->pieces);
    action_draw_moves(cr, frame, view);
    cairo_restore(cr);

    pieces_draw(cr, frame, view, &sheet->pieces);
    labels_draw(cr, context, frame, sheet->labels.placed);
    g_autofree char *caption = caption_of(view, sheet->request);
    margin_draw(cr, context, frame, view, caption);
    if (sheet->list != NULL) {
        lettering_draw(cr, sheet->list, (Point){FRAME_INSET, sheet->list_top}, COLOUR_INK);
        cairo_rectangle(cr, FRAME_INSET, sheet->legend_top - 6, frame->width - 2 * FRAME_INSET, 1);
        pen_fill(cr, COLOUR_FAINT_INK);
    }
    legend_draw(cr, context, frame, view, &sheet->pieces, sheet->legend_top);
    cairo_destroy(cr);
}

static GBytes *
paint_png(const Sheet *sheet)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, sheet->frame.width, sheet->height);
    if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
        g_error("There is not enough memory to paint a map.");
    draw(image, sheet);
    GBytes *file = png_encode(image, sheet->request->poster ? G_MAXSIZE : CHART_MAX_PNG_BYTES);
    cairo_surface_destroy(image);
    return file;
}

static cairo_status_t
append(void *file, const unsigned char *data, unsigned int length)
{
    g_string_append_len(file, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static GBytes *
paint_svg(const Sheet *sheet)
{
    GString *file = g_string_new(NULL);
    cairo_surface_t *svg =
        cairo_svg_surface_create_for_stream(append, file, sheet->frame.width, sheet->height);
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
    draw(svg, sheet);
    cairo_surface_destroy(svg);

    /* Cairo numbers the page by how many surfaces the process has made, which would tell one side
     * how many maps were painted before its own. */
    const char *page = "<g id=\"surface", *found = strstr(file->str, page);
    if (found != NULL) {
        found += strlen(page);
        g_string_erase(file, found - file->str, (gssize)strspn(found, "0123456789"));
    }
    return g_string_free_to_bytes(file);
}

static GBytes *
paint_pdf(const Sheet *sheet)
{
    GString *file = g_string_new(NULL);
    cairo_surface_t *pdf =
        cairo_pdf_surface_create_for_stream(append, file, sheet->frame.width, sheet->height);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE,
                                   sheet->view->board->setting->title);
    /* What is not a date takes the place of the clock's, and is left out. */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
    draw(pdf, sheet);
    cairo_surface_destroy(pdf);
    return g_string_free_to_bytes(file);
}

GBytes *
chart_paint(const View *view, const ChartRequest *request)
{
    g_autoptr(Sheet) sheet = sheet_new(view, request);
    if (request->format == CHART_SVG)
        return paint_svg(sheet);
    return request->format == CHART_PDF ? paint_pdf(sheet) : paint_png(sheet);
}

ChartGeometry
chart_geometry(const View *view, const ChartRequest *request)
{
    g_autoptr(Sheet) sheet = sheet_new(view, request);
    const Frame *frame = &sheet->frame;
    return (ChartGeometry){frame->width, sheet->height, frame->origin, frame->scale};
}

gboolean
chart_sector_helps(const View *view, const GPtrArray *command)
{
    g_auto(Frame) theatre = frame_choose(view, &(ChartRequest){0});
    g_auto(Frame) sector = frame_choose(view, &(ChartRequest){.command = command});
    return !theatre.close && sector.close;
}
