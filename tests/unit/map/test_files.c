#include <string.h>

#include "report/map/png.h"
#include "tests/unit/map/fixture.h"
#include "tests/unit/map/picture.h"

static gboolean
holds(GBytes *file, const char *text)
{
    return memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), text, strlen(text)) != NULL;
}

typedef struct {
    const View *view;
    ChartRequest request;
} Job;

/* A new thread has fonts and caches of its own. */
static gpointer
paint_job(gpointer data)
{
    const Job *job = data;
    return chart_paint(job->view, &job->request);
}

static void
test_same_bytes(void)
{
    static const char *const starts[] = {"\x89PNG", "<svg", "%PDF"};
    g_autoptr(World) world = sketch_world(12, 9, FALSE);
    sketch_crowd(world, 7, 30, 9);
    g_autoptr(View) view = world_view(world, "north");
    g_autoptr(View) other = world_view(world, "south");
    json_auto_t *json = view_to_json(view);
    g_autoptr(View) stored = view_from_json(world->board->scenario_data, json, NULL);

    for (ChartFormat format = CHART_PNG; format <= CHART_PDF; format++) {
        Job job = {view, {.format = format}};
        g_autoptr(GBytes) first = g_thread_join(g_thread_new("paint", paint_job, &job));
        g_autoptr(GBytes) between = chart_paint(other, &job.request);
        g_autoptr(GBytes) again = chart_paint(stored, &job.request);
        g_assert_true(holds(first, starts[format]));
        g_assert_true(g_bytes_equal(first, again));
        g_assert_false(g_bytes_equal(first, between));
        g_assert_false(holds(first, "Date"));
    }
}

/* picture_of() checks the size, and that the file can be read. */
static void
test_size(void)
{
    g_autoptr(World) real = shipped_world("normandy-1944");
    g_autoptr(World) busy = sketch_world(26, 22, FALSE);
    g_autoptr(World) vast = sketch_world(999, 250, FALSE);
    sketch_crowd(busy, 1, 900, 26);
    sketch_crowd(vast, 2, 300, 250);
    const World *worlds[] = {real, busy, vast};
    for (gsize i = 0; i < G_N_ELEMENTS(worlds); i++) {
        g_autoptr(View) view = world_view(worlds[i], NULL);
        picture_free(picture_of(view, &(ChartRequest){0}));
    }
}

static void
test_fewer_colours(void)
{
    cairo_surface_t *noise = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 200, 200);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 200 * 200 * 4; i++)
        cairo_image_surface_get_data(noise)[i] = (guint8)g_rand_int(random);
    g_autoptr(GBytes) free_size = png_encode(noise, G_MAXSIZE, 2);
    g_autoptr(GBytes) bounded = png_encode(noise, 20000, 2);
    g_assert_cmpuint(g_bytes_get_size(free_size), >, 30000);
    g_assert_cmpuint(g_bytes_get_size(bounded), <=, 20000);
    cairo_surface_destroy(noise);
}

void
add_file_tests(void)
{
    g_test_add_func("/files/same-bytes", test_same_bytes);
    g_test_add_func("/files/size", test_size);
    g_test_add_func("/files/fewer-colours", test_fewer_colours);
}
