#include "report/map/frame.h"

#include "engine/model/pieces.h"
#include <math.h>

#define COLUMN_WIDTH 0.8660254037844386

enum {
    LEAST_WIDTH = 1080,
    MOST_SPAN = 1560, /* of the map in a mailed picture, either way */
    POSTER_SPAN = 7000,
    CLOSE_SIZE = 60,
    POSTER_SIZE = 72,
    LARGEST_SIZE = 112,
    SECTOR_AREA = 1400 * 1000, /* pixels: about what a crowded PNG can hold within its limit */
    SECTOR_COLUMNS = 11,       /* at least */
    SECTOR_ROWS = 9,
    SECTOR_MARGIN = 2,
    SECTOR_REACH = 10, /* troops farther than this from the main body are left to the theatre */
    FACING_RANGE = 3,
};

static void
include(Frame *frame, Hex hex)
{
    frame->first_column = MIN(frame->first_column, hex_column(hex));
    frame->last_column = MAX(frame->last_column, hex_column(hex));
    frame->first_row = MIN(frame->first_row, hex_row(hex));
    frame->last_row = MAX(frame->last_row, hex_row(hex));
}

/* Grows a range by a margin and to a least length, and slides it back within 1..limit. */
static void
widen(int *first, int *last, int margin, int least, int limit)
{
    int had = *last - *first + 1;
    int length = MIN(MAX(had + 2 * margin, least), limit);
    *first = CLAMP(*first - (length - had) / 2, 1, limit - length + 1);
    *last = *first + length - 1;
}

static GArray *
command_hexes(const GPtrArray *command)
{
    GArray *hexes = g_array_new(FALSE, FALSE, sizeof(Hex));
    EACH (const Entity, superior, command) {
        g_autoptr(GPtrArray) units = board_units_under(superior);
        EACH (const Entity, unit, units) {
            if (piece_is_on_map(unit))
                g_array_append_val(hexes, unit->hex);
        }
    }
    return hexes;
}

static int
count_within(const Grid *grid, const GArray *hexes, Hex centre, int range)
{
    int count = 0;
    for (guint i = 0; i < hexes->len; i++)
        count += hex_distance(grid, centre, g_array_index(hexes, Hex, i)) <= range;
    return count;
}

/* Drops the hexes that lie far from the one with most neighbours. */
static void
keep_main_body(const Grid *grid, GArray *hexes)
{
    Hex heart = HEX_NONE;
    int most = 0;
    for (guint i = 0; i < hexes->len; i += 1 + hexes->len / 200) {
        int count = count_within(grid, hexes, g_array_index(hexes, Hex, i), SECTOR_REACH);
        if (count > most) {
            most = count;
            heart = g_array_index(hexes, Hex, i);
        }
    }
    for (guint i = hexes->len; i-- > 0;) {
        if (hex_distance(grid, heart, g_array_index(hexes, Hex, i)) > SECTOR_REACH)
            g_array_remove_index_fast(hexes, i);
    }
}

static gboolean
frame_sector(Frame *frame, const View *view, const GPtrArray *command)
{
    g_autoptr(GArray) hexes = command_hexes(command);
    if (hexes->len == 0)
        return FALSE;
    keep_main_body(frame->grid, hexes);
    for (guint i = 0; i < hexes->len; i++)
        include(frame, g_array_index(hexes, Hex, i));
    widen(&frame->first_column, &frame->last_column, SECTOR_MARGIN, 0, frame->grid->columns);
    widen(&frame->first_row, &frame->last_row, SECTOR_MARGIN, 0, frame->grid->rows);

    const Entity *side = ((const Entity *)command->pdata[0])->owner;
    const GPtrArray *forces =
        board_all(view->board, view->side != NULL ? ENTITY_CONTACT : ENTITY_UNIT);
    EACH (const Entity, force, forces) {
        if (force->owner != side && piece_is_on_map(force) &&
            count_within(frame->grid, hexes, force->hex, FACING_RANGE) > 0)
            include(frame, force->hex);
    }
    return TRUE;
}

/* FALSE if the frame is the whole theatre. */
static gboolean
choose_hexes(Frame *frame, const View *view, const ChartRequest *request)
{
    const Grid *grid = frame->grid;
    if (grid_contains(grid, request->around)) {
        include(frame, request->around);
    } else if (!frame_sector(frame, view, request->command)) {
        include(frame, hex_at(1, 1));
        include(frame, hex_at(grid->columns, grid->rows));
        return FALSE;
    }
    widen(&frame->first_column, &frame->last_column, 0, SECTOR_COLUMNS, grid->columns);
    widen(&frame->first_row, &frame->last_row, 0, SECTOR_ROWS, grid->rows);
    return TRUE;
}

/* Columns are a whole number of pixels apart and rows an even number, so that every hex is the
 * same pixels: that is most of what keeps a PNG small. */
static void
lay_out(Frame *frame, double size)
{
    frame->size = MAX(2, 2 * floor(size / 2));
    double step = MAX(1, round(frame->size * COLUMN_WIDTH));
    frame->scale = (Point){step / COLUMN_WIDTH, frame->size};
    frame->close = frame->size >= CLOSE_SIZE;

    double overhang = ceil(step * 2 / 3);
    double width = (frame->last_column - frame->first_column) * step + 2 * overhang;
    double height = (frame->last_row - frame->first_row + 1.5) * frame->size;
    frame->width = MAX(LEAST_WIDTH, (int)width + 2 * FRAME_RULER);
    frame->map = (Box){floor((frame->width - width) / 2), FRAME_TITLE + FRAME_RULER, width, height};

    double high_row = frame->first_row - (frame->grid->odd_low ? 1.5 : 1);
    frame->origin = (Point){frame->map.x + overhang - (frame->first_column - 1) * step,
                            frame->map.y + (0.5 - high_row) * frame->size};
}

static void
list_hexes(Frame *frame)
{
    frame->hexes = g_array_new(FALSE, FALSE, sizeof(Hex));
    int last_column = MIN(frame->last_column + 1, frame->grid->columns);
    int last_row = MIN(frame->last_row + 1, frame->grid->rows);
    for (int column = MAX(frame->first_column - 1, 1); column <= last_column; column++) {
        for (int row = MAX(frame->first_row - 1, 1); row <= last_row; row++) {
            Hex hex = hex_at(column, row);
            g_array_append_val(frame->hexes, hex);
        }
    }
}

Frame
frame_choose(const View *view, const ChartRequest *request)
{
    Frame frame = {.grid = view->board->grid, .first_column = G_MAXINT, .first_row = G_MAXINT};
    gboolean part = choose_hexes(&frame, view, request);
    double across = (frame.last_column - frame.first_column + 4.0 / 3) * COLUMN_WIDTH;
    double down = frame.last_row - frame.first_row + 1.5, longer = MAX(across, down);
    double size = MIN(MOST_SPAN / longer, LARGEST_SIZE);
    if (part)
        size = MAX(MIN(size, sqrt(SECTOR_AREA / (across * down))), CLOSE_SIZE);
    else if (request->poster)
        size = MAX(size, MIN(POSTER_SPAN / longer, POSTER_SIZE));
    lay_out(&frame, size);
    list_hexes(&frame);
    return frame;
}

void
frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->hexes, g_array_unref);
}

gboolean
frame_shows(const Frame *frame, Hex hex)
{
    return hex_column(hex) >= frame->first_column && hex_column(hex) <= frame->last_column &&
           hex_row(hex) >= frame->first_row && hex_row(hex) <= frame->last_row;
}

Point
frame_point(const Frame *frame, Point point)
{
    return (Point){frame->origin.x + point.x * frame->scale.x,
                   frame->origin.y + point.y * frame->scale.y};
}

Point
frame_centre(const Frame *frame, Hex hex)
{
    Point centre = frame_point(frame, hex_centre(frame->grid, hex));
    return (Point){round(centre.x), round(centre.y)};
}

Point
frame_corner(const Frame *frame, Hex hex, int side)
{
    static const Point thirds_and_halves[DIRECTIONS] = {{1, -1}, {2, 0},  {1, 1},
                                                        {-1, 1}, {-2, 0}, {-1, -1}};
    Point centre = frame_centre(frame, hex);
    Point corner = thirds_and_halves[side % DIRECTIONS];
    return (Point){centre.x + corner.x * frame->scale.x * COLUMN_WIDTH / 3,
                   centre.y + corner.y * frame->scale.y / 2};
}

Point
frame_side(const Frame *frame, Hex hex, int side)
{
    return point_between(frame_corner(frame, hex, side + DIRECTIONS - 1),
                         frame_corner(frame, hex, side), 0.5);
}

double
frame_length(const Frame *frame, double share, double least, double most)
{
    return CLAMP(frame->size * share, least, most);
}
