/* Drives one target with libFuzzer:  fuzzer TESTS_FOLDER TARGET CORPUS_FOLDER [-FLAG]... */
#include <stdint.h>
#include <stdio.h>

#include "common/resource.h"
#include "edits.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

#define WORD "[^\\s&=,;]+"

static const Target *target;
static GPtrArray *seeds;
static GPtrArray *words; /* of char: the dictionary */
static guint inputs, taken;

/* Those of the seeds, or for edits the keys and choices that a scenario may have. */
static void
gather_words(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
            g_ptr_array_add(words, g_steal_pointer(&word));
    }
}

static void
print_share_taken(void)
{
    fprintf(stderr, "stat::inputs_taken: %u of %u\n", taken, inputs);
}

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
    char **given = *argv;
    for (const Target *const *each = targets; *each != NULL && *argc > 3; each++)
        target = g_str_equal((*each)->name, given[2]) ? *each : target;
    if (target == NULL) {
        fprintf(stderr, "There is no such target. tests/fuzz/run --help lists them.\n");
        exit(2);
    }
    fuzz_start();
    atexit(print_share_taken);
    seeds = seeds_read(given[1], target);
    words = g_ptr_array_new();
    EACH (const Seed, seed, seeds) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", given[3], seed_index);
        if (g_file_test(given[3], G_FILE_TEST_IS_DIR))
            g_file_set_contents(path, seed->input, -1, NULL);
        if (target->document == NULL)
            gather_words(seed->input, WORD);
    }
    if (target->document != NULL)
        gather_words(resource_text("schema/scenario.json"), "(?<=\")[a-z_]+(?=\")");
    given[2] = given[0];
    *argv += 2;
    *argc -= 2;
    return 0;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *input = g_malloc0(size + 1);
    if (size > 0)
        memcpy(input, data, size);
    inputs++;
    taken += target->run(input, size) ? 1 : 0;
    return 0;
}

static const char *
any_of(const GPtrArray *texts, GRand *random)
{
    return texts->pdata[g_rand_int_range(random, 0, (int)texts->len)];
}

static const char *
any_seed(GRand *random)
{
    return ((const Seed *)seeds->pdata[g_rand_int_range(random, 0, (int)seeds->len)])->input;
}

/* Puts one of the seeds' words in the place of a word or before it, or changes a number, or adds
 * one of the seeds' lines. */
static char *
mutate_words(const char *input, GRand *random)
{
    GString *text = g_string_new(input);
    /* A first line of one word names the game or the file, and nothing is read without it. */
    gsize name = strcspn(input, " \n");
    gsize from = input[name] == '\n' ? name + 1 : 0;
    gsize at = (gsize)g_rand_int_range(random, (int)from, (int)text->len + 1);
    int choice = g_rand_int_range(random, 0, 6);
    const char *stops = choice == 0 ? "\n" : " \n&=,;";
    while (at > 0 && strchr(stops, text->str[at - 1]) == NULL)
        at--;
    if (choice == 0) {
        g_auto(GStrv) lines = g_strsplit(any_seed(random), "\n", -1);
        g_string_insert_c(text, (gssize)at, '\n');
        g_string_insert(text, (gssize)at,
                        lines[g_rand_int_range(random, 0, (int)g_strv_length(lines))]);
    } else if (choice <= 2) {
        at += strcspn(text->str + at, "0123456789");
        g_string_erase(text, (gssize)at, (gssize)strspn(text->str + at, "0123456789"));
        g_autofree char *number = g_strdup_printf("%d", g_rand_int_range(random, 0, 101));
        g_string_insert(text, (gssize)at, number);
    } else {
        if (choice == 3)
            g_string_insert_c(text, (gssize)at, ' ');
        g_string_erase(text, (gssize)at, (gssize)strcspn(text->str + at, stops));
        g_string_insert(text, (gssize)at, any_of(words, random));
    }
    return g_string_free(text, FALSE);
}

size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    if (target->document == NULL && g_rand_int_range(random, 0, 3) == 0)
        return LLVMFuzzerMutate(data, size, most);
    /* The corpus soon fills with what is refused at once, and few changes to that go any deeper. */
    gboolean afresh = g_rand_boolean(random);
    g_autofree char *input =
        afresh ? g_strdup(any_seed(random)) : g_strndup((const char *)data, size);
    g_autofree char *changed = target->document != NULL ? edits_mutate(target, input, words, random)
                                                        : mutate_words(input, random);
    const char *result = changed != NULL ? changed : any_seed(random);
    size = MIN(strlen(result), most);
    memcpy(data, result, size);
    return size;
}
