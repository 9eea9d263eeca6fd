#include <glib.h>

#include "tests/unit/settings/suites.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_clock_tests();
    add_config_tests();
    add_schedule_tests();
    add_secret_tests();
    return g_test_run();
}
