#include "report/map/frame.h"
#include "tests/unit/map/fixture.h"

static GPtrArray *
whole_side(const View *view)
{
    GPtrArray *command = g_ptr_array_new();
    g_ptr_array_add(command, view->side);
    return command;
}

static void
test_sector(void)
{
    g_autoptr(World) world = sketch_world(80, 60, FALSE);
    sketch_unit(world, "north", "Straggler", hex_at(70, 55));
    sketch_unit(world, "north", "1st Foot", hex_at(30, 20));
    sketch_unit(world, "north", "2nd Foot", hex_at(38, 22));
    sketch_sight(world, sketch_unit(world, "south", "Facing", hex_at(41, 22)), 3);
    sketch_sight(world, sketch_unit(world, "south", "Distant", hex_at(50, 22)), 3);
    sketch_unit(world, "south", "Hidden", hex_at(27, 20));
    g_autoptr(View) view = world_view(world, "north");
    g_autoptr(GPtrArray) command = whole_side(view);

    g_auto(Frame) frame = frame_choose(view, &(ChartRequest){.command = command});
    g_assert_true(chart_sector_helps(view, command));
    g_assert_true(frame.close);
    g_assert_cmpint(frame.first_column, ==, 28);
    g_assert_cmpint(frame.last_column, ==, 41);
    g_assert_true(frame_shows(&frame, hex_at(30, 20)));
    g_assert_true(frame_shows(&frame, hex_at(41, 22)));
}

static void
test_no_sector(void)
{
    g_autoptr(World) small = sketch_world(24, 10, FALSE);
    g_autoptr(World) large = sketch_world(80, 60, FALSE);
    sketch_unit(small, "north", "1st Foot", hex_at(5, 5));
    sketch_unit(large, "north", "At sea", HEX_NONE);
    const World *worlds[] = {small, large};
    for (gsize i = 0; i < G_N_ELEMENTS(worlds); i++) {
        g_autoptr(View) view = world_view(worlds[i], "north");
        g_autoptr(GPtrArray) command = whole_side(view);
        g_assert_false(chart_sector_helps(view, command));
    }
}

static void
test_around(void)
{
    g_autoptr(World) world = sketch_world(80, 60, TRUE);
    g_autoptr(View) view = world_view(world, NULL);
    const Hex hexes[] = {hex_at(1, 1), hex_at(80, 60), hex_at(40, 1), hex_at(41, 30)};
    for (gsize i = 0; i < G_N_ELEMENTS(hexes); i++) {
        g_auto(Frame) frame = frame_choose(view, &(ChartRequest){.around = hexes[i]});
        g_assert_true(frame_shows(&frame, hexes[i]));
        g_assert_cmpint(frame.last_column - frame.first_column + 1, ==, 11);
        g_assert_cmpint(frame.last_row - frame.first_row + 1, ==, 9);
        for (int side = 0; side < DIRECTIONS; side++) {
            Point corner = frame_corner(&frame, hexes[i], side);
            g_assert_true(corner.x >= frame.map.x && corner.x <= frame.map.x + frame.map.width);
            g_assert_true(corner.y >= frame.map.y && corner.y <= frame.map.y + frame.map.height);
        }
    }
    g_auto(Frame) poster = frame_choose(view, &(ChartRequest){.poster = TRUE});
    g_assert_true(poster.close && frame_shows(&poster, hexes[0]) && frame_shows(&poster, hexes[1]));
}

void
add_frame_tests(void)
{
    g_test_add_func("/frame/sector", test_sector);
    g_test_add_func("/frame/no-sector", test_no_sector);
    g_test_add_func("/frame/around", test_around);
}
