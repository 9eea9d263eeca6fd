#include "tests/unit/marlborough/setup.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_march_tests();
    add_battle_tests();
    add_fortress_tests();
    add_order_tests();
    add_year_tests();
    add_solitaire_tests();
    add_plan_tests();
    return g_test_run();
}
