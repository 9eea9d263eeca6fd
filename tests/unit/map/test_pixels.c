#include <math.h>

#include "tests/unit/map/fixture.h"
#include "tests/unit/map/picture.h"

enum {
    LAND = 0xf9f4df,
    FOREST = 0xb7d3a0,
    HILLS = 0xecd6a8,
    ROAD = 0xffe9a8,
    BLUE = 0x8fd0ff,
    DARK_BLUE = 0x0b4a9c,
    RED = 0xf5795a,
    PALE_RED = 0xffeae1,
};

#define assert_colour(seen, expected) g_assert_cmpint(colour_gap(seen, expected), <, 8)

static const Point middle = {0, 0};

static Picture *
paint(const World *world, const char *side)
{
    g_autoptr(View) view = world_view(world, side);
    return picture_of(view, &(ChartRequest){0});
}

static void
test_ground(gconstpointer odd_low)
{
    g_autoptr(World) world = sketch_world(10, 8, GPOINTER_TO_INT(odd_low));
    g_autoptr(Picture) picture = paint(world, NULL);
    assert_colour(picture_at(picture, hex_at(1, 1), 0, 0), COLOUR_SEA);
    assert_colour(picture_at(picture, hex_at(3, 3), 0, 0), FOREST);
    assert_colour(picture_at(picture, hex_at(5, 3), 0, 0), HILLS);
    assert_colour(picture_at(picture, hex_at(4, 3), 0, 0), LAND);
    assert_colour(picture_at(picture, hex_at(2, 6), 0, 0), ROAD);
    assert_colour(picture_at(picture, hex_at(4, 6), 0, 0.49), COLOUR_RIVER);
    assert_colour(picture_at(picture, hex_at(2, 6), 0, 0.49), ROAD);
    g_assert_cmpfloat(picture_share(picture, hex_at(2, 6), (Point){0.07, 0.47}, 0.03, COLOUR_INK),
                      >, 0.1);
}

/* The coast is drawn from its outline, whatever the hexes under it say. */
static void
test_coast(void)
{
    g_autoptr(World) world = sketch_world(10, 8, FALSE);
    const Point land[] = {{3.4, -9}, {20, -9}, {20, 20}, {3.4, 20}};
    g_ptr_array_add(world->board->map->coast,
                    g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Point)), land, 4));
    g_autoptr(Picture) picture = paint(world, NULL);
    assert_colour(picture_at(picture, hex_at(5, 6), -0.2, 0), COLOUR_SEA);
    assert_colour(picture_at(picture, hex_at(5, 6), 0.1, 0), LAND);
}

/* A rectangle reaches the corner of its box and a diamond does not. */
static void
test_friend_and_foe(void)
{
    g_autoptr(World) world = sketch_world(10, 8, FALSE);
    Hex north = hex_at(6, 6), south = hex_at(9, 6), hidden = hex_at(9, 2);
    sketch_unit(world, "north", "1st Foot", north);
    sketch_sight(world, sketch_unit(world, "south", "2nd Foot", south), 3);
    sketch_unit(world, "south", "3rd Foot", hidden);

    g_autoptr(Picture) picture = paint(world, "north");
    assert_colour(picture_at(picture, north, -0.17, 0.07), BLUE);
    assert_colour(picture_at(picture, south, -0.1, 0), RED);
    assert_colour(picture_at(picture, south, -0.17, 0.09), LAND);
    assert_colour(picture_at(picture, hidden, -0.1, 0), LAND);

    g_autoptr(Picture) other = paint(world, "south");
    assert_colour(picture_at(other, south, -0.17, 0.07), BLUE);
    g_autoptr(Picture) truth = paint(world, NULL);
    assert_colour(picture_at(truth, hidden, -0.1, 0), RED);
}

static void
test_old_and_unscouted(void)
{
    g_autoptr(World) world = sketch_world(10, 8, FALSE);
    sketch_sight(world, sketch_unit(world, "south", "2nd Foot", hex_at(9, 6)), 1);
    knowledge_watch(world, board_find(world->board, "north"), hex_at(6, 6));
    g_autoptr(Picture) picture = paint(world, "north");
    assert_colour(picture_at(picture, hex_at(9, 6), -0.1, 0), PALE_RED);
    assert_colour(picture_at(picture, hex_at(6, 6), 0, 0), LAND);
    g_assert_cmpint(colour_gap(picture_at(picture, hex_at(6, 7), 0, 0), LAND), >, 15);
}

static void
test_holder(void)
{
    g_autoptr(World) world = sketch_world(10, 8, FALSE);
    board_place_at(world->board, hex_at(7, 4))->owner = board_find(world->board, "south");
    g_autoptr(Picture) truth = paint(world, NULL);
    g_autoptr(Picture) belief = paint(world, "north");
    assert_colour(picture_at(truth, hex_at(7, 4), 0.09, 0), RED);
    assert_colour(picture_at(belief, hex_at(7, 4), 0.09, 0), COLOUR_WHITE);
}

static void
test_action(void)
{
    g_autoptr(World) world = sketch_world(10, 8, FALSE);
    sketch_event(world, SKETCH_RODE, "north",
                 json_pack("{s[ssss]}", "path", "0905", "0906", "0907", "0908"));
    sketch_event(world, SKETCH_FOUGHT, "north", json_pack("{ss}", "hex", "0902"));
    g_autoptr(GArray) line = hex_line(world->board->grid, hex_at(6, 8), hex_at(6, 5));
    entity_set_hexes(sketch_unit(world, "north", "1st Foot", hex_at(6, 8)), SKETCH_LINE, line);

    g_autoptr(Picture) picture = paint(world, "north");
    assert_colour(picture_at(picture, hex_at(9, 6), 0, 0), DARK_BLUE);
    assert_colour(picture_at(picture, hex_at(9, 2), 0.25, 0), COLOUR_GOLD);
    g_assert_cmpfloat(picture_share(picture, hex_at(6, 6), middle, 0.1, DARK_BLUE), >, 0.04);

    g_autoptr(Picture) other = paint(world, "south");
    assert_colour(picture_at(other, hex_at(9, 6), 0, 0), LAND);
    assert_colour(picture_at(other, hex_at(9, 2), 0.25, 0), LAND);
    g_assert_cmpfloat(picture_share(other, hex_at(6, 6), middle, 0.1, DARK_BLUE), ==, 0);
}

/* Viénot, Brettel and Mollon (1999): red and green become one mixture, in linear light. */
static Colour
without_red_or_green(Colour colour, double red_share, double blue_shift)
{
    double light[3];
    for (int i = 0; i < 3; i++)
        light[i] = pow((colour >> (16 - 8 * i) & 0xff) / 255.0, 2.2);
    double yellow = red_share * light[0] + (1 - red_share) * light[1];
    double blue = CLAMP(light[2] + blue_shift * (light[0] - light[1]), 0, 1);
    return (Colour)(255 * pow(yellow, 1 / 2.2)) * 0x10100 + (Colour)(255 * pow(blue, 1 / 2.2));
}

static void
test_colour_blind(void)
{
    g_autoptr(World) world = sketch_world(10, 8, FALSE);
    sketch_unit(world, "north", "1st Foot", hex_at(5, 6));
    sketch_unit(world, "south", "2nd Foot", hex_at(7, 6));
    sketch_unit(world, "east", "3rd Foot", hex_at(9, 6));
    g_autoptr(Picture) picture = paint(world, NULL);
    const Colour seen[] = {
        picture_at(picture, hex_at(5, 6), -0.1, 0), picture_at(picture, hex_at(7, 6), -0.1, 0),
        picture_at(picture, hex_at(9, 6), -0.1, 0), picture_at(picture, hex_at(4, 3), 0, 0)};
    const double eyes[][2] = {{0.29275, -0.02234}, {0.11238, 0.00401}};
    for (gsize eye = 0; eye < G_N_ELEMENTS(eyes); eye++) {
        for (gsize a = 0; a < G_N_ELEMENTS(seen); a++) {
            for (gsize b = 0; b < a; b++)
                g_assert_cmpint(
                    colour_gap(without_red_or_green(seen[a], eyes[eye][0], eyes[eye][1]),
                               without_red_or_green(seen[b], eyes[eye][0], eyes[eye][1])),
                    >, 40);
        }
    }
}

static void
set_works(World *world, const char *side, int attribute, const Hex *hexes, guint count)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Hex));
    entity_set_hexes(board_find(world->board, side), attribute,
                     g_array_append_vals(list, hexes, count));
}

/* A line joins its hexes, and a work that the viewer does not know of is not drawn. */
static void
test_works(void)
{
    g_autoptr(World) world = sketch_world(10, 8, FALSE);
    Hex line[] = {hex_at(6, 5), hex_at(6, 6)}, own = hex_at(9, 6), secret = hex_at(9, 2);
    set_works(world, "north", SKETCH_WALLS, line, G_N_ELEMENTS(line));
    set_works(world, "north", SKETCH_FORTS, &own, 1);
    set_works(world, "south", SKETCH_FORTS, &secret, 1);
    g_autoptr(Picture) picture = paint(world, "north");
    assert_colour(picture_at(picture, line[0], 0, 0.45), DARK_BLUE);
    assert_colour(picture_at(picture, line[0], 0.25, 0), LAND);
    assert_colour(picture_at(picture, own, 0.29, 0.29), DARK_BLUE);
    assert_colour(picture_at(picture, secret, 0, 0), LAND);
    g_autoptr(Picture) umpires = paint(world, NULL);
    assert_colour(picture_at(umpires, secret, 0, 0), PALE_RED);
}

/* Even where the hexes are too small for a symbol's other marks. */
static void
test_facing(void)
{
    g_autoptr(World) world = sketch_world(70, 8, FALSE);
    Hex hex = hex_at(30, 5);
    entity_set(sketch_unit(world, "north", "1st Foot", hex), SKETCH_FACING, DIRECTION_SE);
    g_autoptr(Picture) picture = paint(world, "north");
    g_assert_cmpfloat(picture_share(picture, hex, (Point){0.56, 0.32}, 0.05, COLOUR_INK), >, 0.8);
    g_assert_cmpfloat(picture_share(picture, hex, (Point){-0.56, -0.32}, 0.05, COLOUR_INK), ==, 0);
}

void
add_pixel_tests(void)
{
    g_test_add_data_func("/pixels/ground/even-low", GINT_TO_POINTER(FALSE), test_ground);
    g_test_add_data_func("/pixels/ground/odd-low", GINT_TO_POINTER(TRUE), test_ground);
    g_test_add_func("/pixels/coast", test_coast);
    g_test_add_func("/pixels/friend-and-foe", test_friend_and_foe);
    g_test_add_func("/pixels/old-and-unscouted", test_old_and_unscouted);
    g_test_add_func("/pixels/holder", test_holder);
    g_test_add_func("/pixels/action", test_action);
    g_test_add_func("/pixels/facing", test_facing);
    g_test_add_func("/pixels/works", test_works);
    g_test_add_func("/pixels/colour-blind", test_colour_blind);
}
