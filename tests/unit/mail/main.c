#include <string.h>

#include "mail/worker.h"
#include "suites.h"

int
main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], MAIL_WORKER_ARGUMENT) == 0)
        return mail_worker_main();
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    add_address_tests();
    add_compose_tests();
    add_reading_tests();
    add_reply_tests();
    add_worker_tests();
    return g_test_run();
}
