#include "tests/unit/map/fixture.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_file_tests();
    add_frame_tests();
    add_label_tests();
    add_pixel_tests();
    return g_test_run();
}
