#include "offline/verify.h"

#include <string.h>

#include "common/error.h"
#include "common/json/json_diff.h"
#include "common/json/json_get.h"
#include "common/json/json_list.h"
#include "engine/turn/dice.h"
#include "engine/turn/tie_break.h"
#include "engine/turn/turn.h"
#include "engine/turn/validate.h"
#include "rules/registry.h"

typedef struct {
    const char *seed;
    const Board *opening;
    GPtrArray *mismatches;
    json_t *not_replayed;
    int rolls;
    int replayed;
    json_t *earlier;   /* the position before the last, or NULL */
    gboolean on_trust; /* the last position was not replayed, so anyone may have written it */
} Audit;

G_GNUC_PRINTF(3, 4)
static void
mismatch(Audit *audit, int turn, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_ptr_array_add(audit->mismatches, g_strdup_printf("Turn %d: %s.", turn, text));
}

char *
record_checksum(const json_t *input, const char *seed)
{
    json_auto_t *fields = json_deep_copy(input);
    json_object_del(fields, "checksum");
    char *text = json_dumps(fields, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    char *sum =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)seed, strlen(seed), text, -1);
    free(text);
    sum[16] = '\0';
    return sum;
}

static void
check_rolls(Audit *audit, int turn, const json_t *rolls)
{
    for (size_t i = 0; i < json_array_size(rolls); i++, audit->rolls++) {
        Roll roll = {0};
        if (json_unpack(json_array_get(rolls, i), "{s:s, s:s, s:i, s:i}", "purpose", &roll.purpose,
                        "subject", &roll.subject, "sides", &roll.sides, "value",
                        &roll.value) != 0 ||
            roll.sides < 1) {
            mismatch(audit, turn, "roll %zu is not a roll of a die", i + 1);
            continue;
        }
        int due = dice_roll(audit->seed, turn, roll.purpose, roll.subject, roll.sides);
        if (roll.value != due)
            mismatch(audit, turn, "the roll \"%s\" for %s is recorded as %d, but the seed gives %d",
                     roll.purpose, roll.subject, roll.value, due);
    }
}

/* FALSE if any has been changed, and so is not fit to replay. */
static gboolean
check_inputs(Audit *audit, int turn, const json_t *inputs, const char *what)
{
    size_t before = audit->mismatches->len;
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        g_autofree char *sum = record_checksum(input, audit->seed);
        const char *text = json_text_of(input, "text");
        if (g_strcmp0(sum, json_text_of(input, "checksum")) != 0)
            mismatch(audit, turn, "%s %zu (\"%s\") has been changed", what, i + 1,
                     text != NULL ? text : "");
    }
    return audit->mismatches->len == before;
}

static gboolean
read_inputs(const World *before, const json_t *entry, GPtrArray *queue, GPtrArray *rulings,
            GError **error)
{
    const json_t *list = json_object_get(entry, "orders");
    for (size_t i = 0; i < json_array_size(list); i++) {
        Order *order = order_from_json(before->board->rules, json_array_get(list, i), error);
        if (order == NULL)
            return FALSE;
        g_ptr_array_add(queue, order);
        if (!validate_order(order, before->board))
            return refuse(error, "order %zu is not for a force of its side%s", i + 1,
                          order->plan != NULL ? ", or its plan is malformed" : "");
    }
    list = json_object_get(entry, "rulings");
    for (size_t i = 0; i < json_array_size(list); i++) {
        Ruling *ruling = ruling_from_json(json_array_get(list, i), error);
        if (ruling == NULL)
            return FALSE;
        g_ptr_array_add(rulings, ruling);
    }
    return TRUE;
}

static Generals *
read_generals(const Audit *audit, const World *last, const json_t *entry, GError **error)
{
    const json_t *recorded = json_object_get(entry, "generals");
    g_autoptr(World) earlier = NULL;
    if (recorded != NULL && audit->earlier != NULL) {
        earlier = world_from_json(audit->opening->scenario_data, audit->earlier, error);
        if (earlier == NULL || !validate_world(earlier, audit->opening, error)) {
            g_prefix_error(error, "in the position two turns before it, ");
            return NULL;
        }
    }
    g_autoptr(GPtrArray) list = general_list_from_json(recorded);
    return generals_new(list, earlier, last, audit->seed);
}

static World *
replay(const Audit *audit, json_t *previous, const json_t *entry, GError **error)
{
    if (previous == NULL)
        return turn_start(board_copy(audit->opening), audit->seed);
    g_autoptr(World) before = world_from_json(audit->opening->scenario_data, previous, error);
    g_autoptr(GPtrArray) queue = orders_new();
    g_autoptr(GPtrArray) rulings = rulings_new();
    if (before == NULL || !read_inputs(before, entry, queue, rulings, error))
        return NULL;
    if (audit->on_trust && !validate_world(before, audit->opening, error)) {
        g_prefix_error(error, "in the position before it, ");
        return NULL;
    }
    if (before->calendar.over) {
        refuse(error, "the game was already over");
        return NULL;
    }
    g_autoptr(Generals) generals = read_generals(audit, before, entry, error);
    if (generals == NULL)
        return NULL;
    tie_break_apply(json_object_get(entry, "lots"), queue);
    return turn_finish(
        turn_play_on(world_copy(before), generals, g_steal_pointer(&queue), rulings, audit->seed));
}

static void
check_result(Audit *audit, int turn, json_t *previous, const json_t *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(World) world = replay(audit, previous, entry, &error);
    if (world == NULL) {
        mismatch(audit, turn, "it cannot be played again: %s", error->message);
        return;
    }
    audit->replayed++;
    json_auto_t *due = world_to_json(world);
    g_autofree char *difference = json_difference(json_object_get(entry, "world"), due);
    if (difference != NULL)
        mismatch(audit, turn, "the result does not follow from the orders: %s", difference);
}

/* Once the position before a turn is known to be false, replaying from it would only repeat that.
 */
static void
check_turns(Audit *audit, const json_t *turns)
{
    json_t *previous = NULL;
    gboolean sound = TRUE;
    for (int turn = 0; turn < (int)json_array_size(turns); turn++) {
        const json_t *entry = json_array_get(turns, (size_t)turn);
        json_t *world = json_object_get(entry, "world");
        if (json_integer_value(json_object_get(entry, "turn")) != turn || !json_is_object(world)) {
            mismatch(audit, turn, "it is missing from the record");
            return;
        }
        size_t found = audit->mismatches->len;
        check_rolls(audit, turn, json_object_get(world, "rolls"));
        check_rolls(audit, turn, json_object_get(entry, "lots"));
        gboolean orders = check_inputs(audit, turn, json_object_get(entry, "orders"), "order");
        gboolean rulings = check_inputs(audit, turn, json_object_get(entry, "rulings"), "ruling");
        json_int_t revision = json_integer_value(json_object_get(entry, "revision"));
        gboolean replays =
            sound && orders && rulings && revision == audit->opening->rules->revision;
        if (replays)
            check_result(audit, turn, previous, entry);
        else
            json_array_append_new(audit->not_replayed, json_integer(turn));
        sound = audit->mismatches->len == found;
        audit->on_trust = !replays;
        audit->earlier = previous;
        previous = world;
    }
}

json_t *
record_verify(json_t *record, const char *source, GPtrArray *mismatches, gboolean *whole,
              GError **error)
{
    int format = 0;
    const char *seed = NULL;
    const char *salt = NULL;
    const char *commitment = NULL;
    json_t *scenario = NULL;
    json_t *turns = NULL;
    json_error_t fault;
    if (json_unpack_ex(record, &fault, 0, "{s:i, s:s, s:s, s:s, s:o, s:o}", "record_format",
                       &format, "seed", &seed, "salt", &salt, "commitment", &commitment, "scenario",
                       &scenario, "turns", &turns) != 0 ||
        json_array_size(turns) == 0 || format > RECORD_FORMAT) {
        refuse(error, "%s: %s", source,
               format > RECORD_FORMAT ? "this record needs a newer release"
                                      : "this is not a record that `umpire export` wrote");
        return NULL;
    }
    g_autoptr(Board) opening = scenario_board(scenario, error);
    if (opening == NULL) {
        g_prefix_error(error, "%s: ", source);
        return NULL;
    }
    Audit audit = {seed, opening, mismatches, .not_replayed = json_array()};
    g_autofree char *due = dice_commitment(seed, salt);
    if (g_str_equal(due, commitment))
        check_turns(&audit, turns);
    else
        g_ptr_array_add(
            mismatches,
            g_strdup_printf("The seed and salt give the commitment %s, not the record's %s.", due,
                            commitment));
    *whole = audit.replayed == (int)json_array_size(turns);
    return json_pack("{s:s, s:s, s:i, s:i, s:i, s:o, s:o}", "commitment", commitment, "seed", seed,
                     "turns", (int)json_array_size(turns) - 1, "rolls", audit.rolls, "replayed",
                     audit.replayed, "not_replayed", audit.not_replayed, "mismatches",
                     json_from_texts(mismatches));
}
