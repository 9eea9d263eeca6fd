#include "report/map/png.h"

#include <libdeflate.h>
#include <string.h>

#include "common/each.h"

enum {
    BINS = 1 << 15,
    STRIDE = 8, /* pixels that are taken together where they are alike */
    MOST_COLOURS = 96,
    QUICK_LEVEL = 4,
    THOROUGH_LEVEL = 5,
};

/* All the colours that agree in the top five bits of each channel. The one with the longest run
 * stands for them, which keeps flat colours exact. */
typedef struct {
    guint32 colour;
    guint32 longest;
    guint32 pixels;
    int error; /* its squared distance from its entry in the palette */
    guint8 entry;
} Bin;

typedef struct {
    int width, height, stride;
    const guint8 *data;
    Bin *bins;
    GPtrArray *used; /* of Bin */
    gsize runs;      /* of one colour along a row */
} Picture;

static inline guint
bin_of(guint32 pixel)
{
    return (pixel >> 9 & 0x7c00) | (pixel >> 6 & 0x3e0) | (pixel >> 3 & 0x1f);
}

static const guint32 *
row_of(const Picture *picture, int y)
{
    return (const guint32 *)(gconstpointer)(picture->data + (gsize)y * picture->stride);
}

static inline gboolean
is_flat(const guint32 *pixels)
{
    guint32 difference = 0;
    for (int i = 0; i < STRIDE; i++)
        difference |= pixels[i] ^ pixels[0];
    return difference == 0;
}

static inline int
run_end(const guint32 *row, int x, int width)
{
    guint32 pixel = row[x];
    while (x + STRIDE <= width && row[x + STRIDE - 1] == pixel && is_flat(row + x))
        x += STRIDE - 1;
    while (++x < width && row[x] == pixel)
        continue;
    return x;
}

static void
count_colours(Picture *picture)
{
    for (int y = 0; y < picture->height; y++) {
        const guint32 *row = row_of(picture, y);
        for (int x = 0, end = 0; x < picture->width; x = end) {
            end = run_end(row, x, picture->width);
            guint32 length = (guint32)(end - x);
            Bin *bin = &picture->bins[bin_of(row[x])];
            if (bin->pixels == 0)
                g_ptr_array_add(picture->used, bin);
            bin->pixels += length;
            picture->runs++;
            if (length > bin->longest) {
                bin->longest = length;
                bin->colour = row[x] & 0xffffff;
            }
        }
    }
}

static inline int
distance(guint32 a, guint32 b)
{
    int red = (int)(a >> 16) - (int)(b >> 16);
    int green = (int)(a >> 8 & 0xff) - (int)(b >> 8 & 0xff);
    int blue = (int)(a & 0xff) - (int)(b & 0xff);
    return 2 * red * red + 4 * green * green + blue * blue;
}

/* Each new entry goes to the bin that is worst served: its pixels times its error. */
static GByteArray *
choose_palette(Picture *picture, guint colours)
{
    GByteArray *palette = g_byte_array_new();
    Bin **bins = (Bin **)picture->used->pdata;
    const Bin *worst = bins[0];
    for (guint entry = 0; entry < colours && worst != NULL; entry++) {
        guint32 colour = worst->colour;
        g_byte_array_append(palette, (guint8[]){colour >> 16, colour >> 8 & 0xff, colour & 0xff},
                            3);
        guint64 most = 0;
        worst = NULL;
        for (guint i = 0; i < picture->used->len; i++) {
            int error = distance(bins[i]->colour, colour);
            if (entry == 0 || error < bins[i]->error) {
                bins[i]->error = error;
                bins[i]->entry = (guint8)entry;
            }
            guint64 harm = (guint64)bins[i]->error * bins[i]->pixels;
            if (harm > most) {
                most = harm;
                worst = bins[i];
            }
        }
    }
    return palette;
}

/* Each row starts with its filter, which is none: filters do not help a palette picture. */
static GBytes *
compress_rows(const Picture *picture, int level)
{
    gsize pitch = (gsize)picture->width + 1, size = pitch * picture->height;
    g_autofree guint8 *rows = g_malloc(size);
    g_autofree guint8 *entries = g_malloc(BINS); /* which fit the cache, as the Bins do not */
    EACH (const Bin, bin, picture->used)
        entries[bin - picture->bins] = bin->entry;
    for (int y = 0; y < picture->height; y++) {
        const guint32 *row = row_of(picture, y);
        guint8 *out = rows + y * pitch;
        *out++ = 0;
        int x = 0;
        for (; x + STRIDE <= picture->width; x += STRIDE) {
            if (is_flat(row + x)) {
                memset(out + x, entries[bin_of(row[x])], STRIDE);
                continue;
            }
            for (int i = x; i < x + STRIDE; i++)
                out[i] = entries[bin_of(row[i])];
        }
        for (; x < picture->width; x++)
            out[x] = entries[bin_of(row[x])];
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (compressor == NULL)
        g_error("There is not enough memory to compress a map.");
    gsize room = libdeflate_zlib_compress_bound(compressor, size);
    guint8 *packed = g_malloc(room);
    gsize length = libdeflate_zlib_compress(compressor, rows, size, packed, room);
    libdeflate_free_compressor(compressor);
    return g_bytes_new_take(packed, length);
}

static void
append_number(GByteArray *file, guint32 number)
{
    guint32 big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(file, (const guint8 *)&big_endian, sizeof big_endian);
}

static void
append_chunk(GByteArray *file, const char *type, gconstpointer data, gsize length)
{
    append_number(file, (guint32)length);
    guint start = file->len;
    g_byte_array_append(file, (const guint8 *)type, 4);
    g_byte_array_append(file, data, (guint)length);
    append_number(file, libdeflate_crc32(0, file->data + start, file->len - start));
}

static GBytes *
write_file(Picture *picture, guint colours, int level)
{
    g_autoptr(GByteArray) palette = choose_palette(picture, colours);
    g_autoptr(GBytes) rows = compress_rows(picture, level);
    g_autoptr(GByteArray) header = g_byte_array_new();
    append_number(header, (guint32)picture->width);
    append_number(header, (guint32)picture->height);
    g_byte_array_append(header, (guint8[]){8, 3, 0, 0, 0}, 5); /* eight bits, indexed */

    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)"\x89PNG\r\n\x1a\n", 8);
    append_chunk(file, "IHDR", header->data, header->len);
    append_chunk(file, "PLTE", palette->data, palette->len);
    append_chunk(file, "IDAT", g_bytes_get_data(rows, NULL), g_bytes_get_size(rows));
    append_chunk(file, "IEND", "", 0);
    return g_byte_array_free_to_bytes(file);
}

static Picture
picture_of(cairo_surface_t *image)
{
    cairo_surface_flush(image);
    Picture picture = {cairo_image_surface_get_width(image),
                       cairo_image_surface_get_height(image),
                       cairo_image_surface_get_stride(image),
                       cairo_image_surface_get_data(image),
                       g_new0(Bin, BINS),
                       g_ptr_array_new(),
                       0};
    count_colours(&picture);
    return picture;
}

static void
picture_clear(Picture *picture)
{
    g_free(picture->bins);
    g_ptr_array_unref(picture->used);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_clear)

GBytes *
png_encode_in(cairo_surface_t *image, guint colours)
{
    g_auto(Picture) picture = picture_of(image);
    return write_file(&picture, colours, THOROUGH_LEVEL);
}

static guint
fewer(guint colours)
{
    return colours * 2 / 3;
}

GBytes *
png_encode(cairo_surface_t *image, gsize most_bytes)
{
    g_auto(Picture) picture = picture_of(image);
    /* Compressing is a third of a map's cost, so what is unlikely to fit is not tried. These are
     * the bytes that a hundred runs take with the most colours, and with fewer and fewer. */
    static const gsize bytes[] = {65, 62, 57};
    guint colours = MOST_COLOURS;
    for (gsize i = 0; i < G_N_ELEMENTS(bytes) && picture.runs * bytes[i] / 100 > most_bytes; i++)
        colours = fewer(colours);
    for (;; colours = fewer(colours)) {
        g_autoptr(GBytes) file =
            write_file(&picture, colours, colours == MOST_COLOURS ? QUICK_LEVEL : THOROUGH_LEVEL);
        if (g_bytes_get_size(file) <= most_bytes || fewer(colours) < 2)
            return g_steal_pointer(&file);
    }
}
