/* maps.c - times one turn's maps for the main campaign: each side's theatre, and a sector for each
 * of twelve generals. Fog is open, so that every map is as crowded as it can be. */
#include <stdio.h>
#include <time.h>

#include "tests/unit/map/fixture.h"

enum {
    GENERALS_A_SIDE = 6,
};

static double
paint(const View *view, const ChartRequest *request)
{
    clock_t start = clock();
    g_autoptr(GBytes) file = chart_paint(view, request);
    double milliseconds = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
    printf("%-28s %4zu KB %5.0f ms\n", request->caption, g_bytes_get_size(file) / 1000,
           milliseconds);
    return milliseconds;
}

int
main(void)
{
    g_autoptr(World) world = shipped_world("normandy-1944");
    double total = 0;
    EACH (const Entity, side, board_all(world->board, ENTITY_SIDE)) {
        g_autoptr(View) view = world_view(world, side->id);
        total += paint(view, &(ChartRequest){.caption = "Theatre"});
        int generals = 0;
        EACH (Entity, formation, board_all(view->board, ENTITY_FORMATION)) {
            g_autoptr(GPtrArray) command = g_ptr_array_new();
            g_ptr_array_add(command, formation);
            if (chart_sector_helps(view, command) && generals++ < GENERALS_A_SIDE)
                total +=
                    paint(view, &(ChartRequest){.command = command, .caption = formation->name});
        }
    }
    printf("%-36s %5.0f ms of processor time\n", "In all", total);
    return 0;
}
