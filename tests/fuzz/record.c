/* A campaign's record, as edits to a true one. The forger knows the seed, so he makes the checksums
 * good; and where he changes turn 1's position he marks the turns up to it as of other rules, so
 * that the last is played from what he wrote. `verify` must come to a verdict, and never pass a
 * record in which a position has been changed. */
#include "campaign/letters/record.h"
#include "campaign/turn/draft.h"
#include "campaign/turn/play.h"
#include "edits.h"
#include "offline/verify.h"

static json_t *export(Campaign *campaign, gboolean ruled)
{
    static const char *const rulings[] = {
        "strike 2",
        "move 3 first",
        "place $u1 at $h2",
        "note all: Rain",
        "remove $u3",
        "give $p1 to $s1",
        "add Volunteers to $s1 at $h1, type infantry",
        "reveal $u2 to $s2",
        "hide $u1 from $s2",
        "plant at $p2 for $s1",
        "insert $s1: $u2 hold",
    };
    g_autoptr(GError) error = NULL;
    G_GNUC_UNUSED g_autoptr(Trial) trial = trial_begin(campaign);
    /* Rulings are read alike under all rules, and each costs a turn's play. */
    for (gsize i = 0; ruled && i < G_N_ELEMENTS(rulings); i++)
        game_override(campaign, rulings[i]);
    fuzz_must(play_publish(campaign, &error), &error);
    fuzz_must(play_end(campaign, &error), &error);
    json_t *record = record_export(campaign, &error);
    g_assert_no_error(error);
    return record;
}

static json_t *
true_record(const char *id)
{
    static json_t *records;
    if (records == NULL)
        records = json_object();
    if (json_object_get(records, id) == NULL && game_in_review(id) != NULL)
        json_object_set_new(records, id, export(game_in_review(id), g_str_equal(id, "crossroads")));
    return json_object_get(records, id);
}

static void
sign(json_t *inputs, const char *seed)
{
    for (size_t i = 0; i < json_array_size(inputs) && seed != NULL; i++) {
        g_autofree char *sum = record_checksum(json_array_get(inputs, i), seed);
        json_object_set_new(json_array_get(inputs, i), "checksum", json_string(sum));
    }
}

static void
forge(json_t *record, gboolean disown)
{
    const char *seed = json_string_value(json_object_get(record, "seed"));
    const json_t *turns = json_object_get(record, "turns");
    for (size_t i = 0; i < json_array_size(turns); i++) {
        json_t *turn = json_array_get(turns, i);
        sign(json_object_get(turn, "orders"), seed);
        sign(json_object_get(turn, "rulings"), seed);
        if (disown && i + 1 < json_array_size(turns))
            json_object_set_new(turn, "revision", json_integer(G_MAXINT));
    }
}

static json_t *
world_of(const json_t *record, size_t turn)
{
    return json_object_get(json_array_get(json_object_get(record, "turns"), turn), "world");
}

static gboolean
run(const char *input, gsize size G_GNUC_UNUSED)
{
    json_auto_t *record = edits_apply(&target_record, input);
    if (record == NULL)
        return FALSE;
    forge(record, strstr(input, "\n/turns/1/world/") != NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) mismatches = g_ptr_array_new_with_free_func(g_free);
    gboolean whole = FALSE;
    json_auto_t *verdict = record_verify(record, "record.json", mismatches, &whole, &error);
    fuzz_check_refusal(verdict != NULL, error);
    if (mismatches->len > 0 || !whole)
        return FALSE;
    g_autofree char *name = g_strndup(input, strcspn(input, "\n"));
    size_t last = json_array_size(json_object_get(record, "turns")) - 1;
    g_assert_true(json_equal(world_of(record, last), world_of(true_record(name), last)));
    return TRUE;
}

const Target target_record = {"record", run, true_record};
