#include "report/map/action.h"
#include "report/map/frame.h"
#include "tests/unit/map/fixture.h"

static GPtrArray *
whole_side(const View *view)
{
    GPtrArray *command = g_ptr_array_new();
    g_ptr_array_add(command, view->side);
    return command;
}

/* Fails unless north's first map shows one hex and not the other, which its second map shows.
 * The first shows that one too once it is the main threat. */
static void
assert_first_and_second(const World *world, Hex first, Hex second)
{
    g_autoptr(View) view = world_view(world, "north");
    g_autoptr(GPtrArray) command = whole_side(view);
    g_auto(Frame) action = frame_choose(view, &(ChartRequest){.command = command});
    g_auto(Frame) rest = frame_choose(view, &(ChartRequest){.command = command, .rest = TRUE});
    g_assert_cmpint(chart_count_maps(view, command), ==, 2);
    g_assert_true(frame_shows(&action, first));
    g_assert_false(frame_shows(&action, second));
    g_assert_true(frame_shows(&rest, second));
    g_auto(Frame) threatened =
        frame_choose(view, &(ChartRequest){.command = command, .threat = second});
    g_assert_true(frame_shows(&threatened, second));
}

/* North has three idle divisions about 1010. */
static World *
world_with_rear(void)
{
    World *world = sketch_world(80, 60, FALSE);
    for (int i = 0; i < 3; i++)
        sketch_unit(world, "north", "Idle", hex_at(10 + i, 10));
    return world;
}

static void
test_sector(void)
{
    g_autoptr(World) world = sketch_world(80, 60, FALSE);
    sketch_unit(world, "north", "Straggler", hex_at(70, 55));
    sketch_unit(world, "north", "1st Foot", hex_at(31, 20));
    sketch_unit(world, "north", "2nd Foot", hex_at(38, 22));
    sketch_sight(world, sketch_unit(world, "south", "Facing", hex_at(41, 22)), 3);
    sketch_sight(world, sketch_unit(world, "south", "Distant", hex_at(60, 22)), 3);
    sketch_unit(world, "south", "Hidden", hex_at(27, 20));
    g_autoptr(View) view = world_view(world, "north");
    g_autoptr(GPtrArray) command = whole_side(view);

    g_auto(Frame) frame = frame_choose(view, &(ChartRequest){.command = command});
    g_assert_true(frame.close);
    g_assert_cmpint(frame.extent.first_column, ==, 30);
    g_assert_cmpint(frame.extent.last_column, ==, 42);
    assert_first_and_second(world, hex_at(31, 20), hex_at(70, 55));
    assert_first_and_second(world, hex_at(41, 22), hex_at(60, 22));
}

static void
test_contact_outweighs_rear(void)
{
    g_autoptr(World) world = world_with_rear();
    sketch_unit(world, "north", "Armour", hex_at(60, 40));
    assert_first_and_second(world, hex_at(10, 10), hex_at(60, 40));
    sketch_sight(world, sketch_unit(world, "south", "Guards", hex_at(64, 40)), 3);
    assert_first_and_second(world, hex_at(64, 40), hex_at(10, 10));
}

static void
test_advance_outweighs_rear(void)
{
    g_autoptr(World) world = world_with_rear();
    const Entity *armour = sketch_unit(world, "north", "Armour", hex_at(60, 40));
    event_about(
        sketch_event(world, SKETCH_RODE, "north", json_pack("{s[ss]}", "path", "6039", "6040")),
        armour->id);
    assert_first_and_second(world, armour->hex, hex_at(10, 10));
}

/* The battle is shown although nobody is left there. */
static void
test_battle_outweighs_contact(void)
{
    g_autoptr(World) world = world_with_rear();
    sketch_sight(world, sketch_unit(world, "south", "Picket", hex_at(13, 10)), 3);
    const Entity *lost = sketch_unit(world, "north", "Lost", HEX_NONE);
    event_about(sketch_event(world, SKETCH_FOUGHT, "north", json_pack("{ss}", "hex", "6040")),
                lost->id);
    assert_first_and_second(world, hex_at(60, 40), hex_at(13, 10));
}

static void
test_bursts_mark_only_fighting(void)
{
    static const EventType types[] = {
        {.args = {{.name = "hex", .type = ARG_HEX}}, .topic = TOPIC_BATTLE, .news = NEWS_MINOR},
        {.args = {{.name = "hex", .type = ARG_HEX}}, .topic = TOPIC_BATTLE, .news = NEWS_SETBACK},
        {.args = {{.name = "hex", .type = ARG_HEX}}, .topic = TOPIC_BATTLE},
    };
    g_autoptr(World) world = sketch_world(10, 10, FALSE);
    g_autoptr(View) view = world_view(world, "north");
    g_auto(Frame) frame = frame_choose(view, &(ChartRequest){0});
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        events_add(view->events, &types[i], "north", json_pack("{ss}", "hex", "0505"));
        g_autoptr(GArray) bursts = action_battles(&frame, view);
        g_assert_cmpuint(bursts->len, ==, types[i].news == NEWS_USUAL);
    }
}

static void
test_distant_guns(void)
{
    g_autoptr(World) world = world_with_rear();
    const Entity *foot = sketch_unit(world, "north", "1st Foot", hex_at(40, 40));
    Entity *guns = sketch_unit(world, "south", "Battery", hex_at(58, 41));
    entity_set(guns, SKETCH_ARM, 2);
    sketch_sight(world, guns, 3);
    sketch_sight(world, sketch_unit(world, "south", "Picket", hex_at(40, 35)), 3);
    assert_first_and_second(world, foot->hex, guns->hex);
    event_about(
        sketch_event(world, SKETCH_HIT, "north", json_pack("{sssi}", "hex", "4040", "loss", 2)),
        foot->id);
    assert_first_and_second(world, foot->hex, hex_at(10, 10));
    assert_first_and_second(world, guns->hex, hex_at(10, 10));
}

static void
test_nobody_is_missed(void)
{
    for (guint32 seed = 1; seed <= 20; seed++) {
        g_autoptr(World) world = sketch_world(90, 70, seed % 2);
        sketch_crowd(world, seed, 4 * (int)seed, 5 * (int)seed);
        g_autoptr(View) view = world_view(world, "north");
        g_autoptr(GPtrArray) command = whole_side(view);
        g_auto(Frame) action = frame_choose(view, &(ChartRequest){.command = command});
        g_auto(Frame) rest = frame_choose(view, &(ChartRequest){.command = command, .rest = TRUE});
        g_assert_cmpint(action.width, ==, FRAME_PHONE_WIDTH);
        g_assert_cmpint(rest.width, ==, FRAME_PHONE_WIDTH);
        EACH (const Entity, unit, board_all(view->board, ENTITY_UNIT))
            g_assert_true(frame_shows(&action, unit->hex) ||
                          (action.divided && frame_shows(&rest, unit->hex)));
    }
}

static void
test_count(void)
{
    g_autoptr(World) small = sketch_world(24, 10, FALSE);
    g_autoptr(World) large = sketch_world(80, 60, FALSE);
    sketch_unit(large, "north", "At sea", HEX_NONE);
    sketch_unit(small, "north", "1st Foot", hex_at(5, 5));
    const World *worlds[] = {large, small};
    for (int i = 0; i < 2; i++) {
        g_autoptr(View) view = world_view(worlds[i], "north");
        g_autoptr(GPtrArray) command = whole_side(view);
        g_assert_cmpint(chart_count_maps(view, command), ==, i);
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
        g_assert_cmpint(frame.extent.last_column - frame.extent.first_column + 1, ==, 11);
        g_assert_cmpint(frame.extent.last_row - frame.extent.first_row + 1, ==, 9);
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
    g_test_add_func("/frame/contact-outweighs-rear", test_contact_outweighs_rear);
    g_test_add_func("/frame/advance-outweighs-rear", test_advance_outweighs_rear);
    g_test_add_func("/frame/bursts-mark-only-fighting", test_bursts_mark_only_fighting);
    g_test_add_func("/frame/battle-outweighs-contact", test_battle_outweighs_contact);
    g_test_add_func("/frame/distant-guns", test_distant_guns);
    g_test_add_func("/frame/nobody-is-missed", test_nobody_is_missed);
    g_test_add_func("/frame/count", test_count);
    g_test_add_func("/frame/around", test_around);
}
