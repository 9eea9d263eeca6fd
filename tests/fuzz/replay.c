/* Runs every target on its seeds, among which is each input that once broke it. */
#include "edits.h"

static void
test_seeds(gconstpointer data)
{
    const Target *target = data;
    g_autoptr(GPtrArray) seeds = seeds_read(g_test_get_dir(G_TEST_DIST), target);
    g_assert_cmpuint(seeds->len, >, 0);
    EACH (const Seed, seed, seeds) {
        if (g_test_verbose())
            g_test_message("%s", seed->input);
        if (target->run(seed->input, strlen(seed->input)) == seed->taken)
            continue;
        g_test_message("This seed must be %s (--verbose says more):\n%s",
                       seed->taken ? "taken" : "refused", seed->input);
        g_test_fail();
    }
}

/* Edits that did not apply would leave the fuzzer trying one document over and over. */
static void
test_mutations_change_the_document(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, (gpointer) "word");
    int changed = 0;
    for (int i = 0; i < 100; i++) {
        g_autofree char *input = edits_mutate(&target_scenario, "crossroads\n", words, random);
        json_auto_t *edited = edits_apply(&target_scenario, input);
        changed += edited != NULL && !json_equal(edited, target_scenario.document("crossroads"));
    }
    g_assert_cmpint(changed, >=, 60);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fuzz_start();
    for (const Target *const *target = targets; *target != NULL; target++) {
        g_autofree char *path = g_strconcat("/fuzz/", (*target)->name, NULL);
        g_test_add_data_func(path, *target, test_seeds);
    }
    g_test_add_func("/fuzz/mutations", test_mutations_change_the_document);
    return g_test_run();
}
