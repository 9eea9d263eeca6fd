#include "campaign/submit/submission_result.h"

#include "orders/general/parser.h"

enum {
    MAX_LISTED = 200,            /* lines with one outcome, or changes to orders, in a mail */
    MAX_LISTED_BYTES = 64 << 10, /* of what he wrote, in the lines with one outcome */
    MAX_LISTED_STANDING = 600,
};

static const char *const outcome_names[OUTCOME_KINDS] = {
    "refused", "asked", "prose", "queued", "held", "tried", "done", "mailed", "shown", "confirms"};

static void
line_result_free(gpointer data)
{
    LineResult *entry = data;
    g_free(entry->message);
    g_free(entry->understood);
    g_free(entry->map_cid);
    json_decref(entry->details);
    g_free(entry);
}

SubmissionResult *
submission_result_new(void)
{
    SubmissionResult result = {.lines = g_ptr_array_new_with_free_func(line_result_free),
                               .taken = parsed_new(),
                               .details = json_object()};
    return g_memdup2(&result, sizeof result);
}

void
submission_result_free(SubmissionResult *result)
{
    g_clear_pointer(&result->parsed, g_ptr_array_unref);
    g_ptr_array_unref(result->lines);
    g_ptr_array_unref(result->taken);
    json_decref(result->details);
    g_free(result);
}

LineResult *
submission_result_add(SubmissionResult *result, const Line *line)
{
    LineResult *entry = g_new(LineResult, 1);
    *entry =
        (LineResult){.line = line, .message = g_strdup(line->message), .details = json_object()};
    g_ptr_array_add(result->lines, entry);
    return entry;
}

void
line_result_set_message(LineResult *entry, const char *message)
{
    g_free(entry->message);
    entry->message = g_strdup(message);
}

int
submission_count(const SubmissionResult *result, LineOutcome outcome)
{
    int count = 0;
    EACH (const LineResult, entry, result->lines)
        count += entry->outcome == outcome;
    return count;
}

static gboolean
is_superseded(const Line *line)
{
    return line->superseded && line->status == LINE_ACCEPTED;
}

static json_t *
line_to_json(const LineResult *entry)
{
    const Line *line = entry->line;
    const char *outcome = outcome_names[entry->outcome];
    const char *status = entry->outcome <= OUTCOME_ASKED   ? "refused"
                         : entry->outcome == OUTCOME_PROSE ? "prose"
                                                           : "accepted";
    json_t *json = json_pack("{s:s, s:i, s:s, s:s*, s:b}", "text", line->text, "line", line->number,
                             "status", status, "message", entry->message, "trial", entry->trial);
    if (line->status == LINE_DIRECTIVE)
        json_object_set_new(json, "directive",
                            json_string(directive_kind_names[line->directive.kind]));
    if (entry->understood != NULL)
        json_object_update_new(
            json, json_pack("{s:s, s:b}", "understood", entry->understood, "kept", entry->kept));
    json_object_update(json, entry->details);
    if (is_superseded(line))
        json_object_set_new(json, "superseded", json_true());
    if (line->withheld)
        json_object_set_new(json, "withheld", json_true());
    if (line->noted)
        json_object_set_new(json, "noted", json_true());
    json_object_set_new(json, outcome, json_true());
    return json;
}

static void
add_count(json_t *object, const char *key, int more)
{
    if (more > 0)
        json_object_set_new(object, key,
                            json_integer(json_integer_value(json_object_get(object, key)) + more));
}

/* Borrows `lines`, which the caller fills. */
static json_t *
result_to_json(const SubmissionResult *result, json_t *lines)
{
    json_t *count = json_object();
    int withheld = 0, noted = 0;
    EACH (const LineResult, entry, result->lines) {
        add_count(count, outcome_names[entry->outcome], 1);
        withheld += entry->line->withheld && entry->outcome == OUTCOME_PROSE;
        noted += entry->line->noted;
    }
    gboolean takes_back = FALSE;
    EACH (const Line, line, result->parsed)
        takes_back = takes_back || line->takes_back;
    json_t *json =
        json_pack("{s:O, s:o, s:i, s:i, s:i, s:i, s:b}", "lines", lines, "count", count,
                  "lines_withheld", withheld, "without_forecast", result->without_forecast,
                  "lines_noted", noted, "lines_passed",
                  submission_count(result, OUTCOME_PROSE) - noted, "not_cancelled", takes_back);
    json_object_update(json, result->details);
    return json;
}

json_t *
submission_to_json(const SubmissionResult *result)
{
    json_auto_t *lines = json_array();
    EACH (const LineResult, entry, result->lines)
        json_array_append_new(lines, line_to_json(entry));
    return result_to_json(result, lines);
}

/* Gives the object a copy of its list that has only the first `most` items, if it is longer.
 * Returns how many were left out. */
static int
cut_list(json_t *object, const char *key, size_t most)
{
    const json_t *list = json_object_get(object, key);
    size_t size = json_array_size(list);
    if (size <= most)
        return 0;
    json_t *start = json_array();
    for (size_t i = 0; i < most; i++)
        json_array_append(start, json_array_get(list, i));
    json_object_set_new(object, key, start);
    return (int)(size - most);
}

json_t *
submission_shorten_lists(json_t *context)
{
    json_t *unlisted = json_object();
    add_count(unlisted, "changes", cut_list(context, "changes", MAX_LISTED));
    add_count(unlisted, "standing", cut_list(context, "standing", MAX_LISTED_STANDING));
    add_count(unlisted, "standing", cut_list(context, "others", MAX_LISTED_STANDING));
    json_object_set_new(context, "unlisted", unlisted);
    return unlisted;
}

/* Appends to `listed` as many of the lines with one outcome as a mail may show. Orders that later
 * lines replace are the first to be left out. */
static void
list_outcome(const SubmissionResult *result, LineOutcome outcome, json_t *listed, json_t *unlisted)
{
    gboolean crowded = submission_count(result, outcome) > MAX_LISTED;
    int room = MAX_LISTED;
    size_t bytes = 0;
    EACH (const LineResult, entry, result->lines) {
        if (entry->outcome != outcome)
            continue;
        if (crowded && is_superseded(entry->line)) {
            add_count(unlisted, "superseded", 1);
        } else if (room <= 0 || bytes > MAX_LISTED_BYTES) {
            add_count(unlisted, outcome_names[outcome], 1);
        } else {
            json_t *json = line_to_json(entry);
            add_count(unlisted, "cancelled", cut_list(json, "cancelled", (size_t)room));
            cut_list(json, "overlapped", (size_t)room);
            room -= (int)(MAX(json_array_size(json_object_get(json, "cancelled")), 1) +
                          json_array_size(json_object_get(json, "overlapped")));
            bytes += strlen(entry->line->text);
            json_array_append_new(listed, json);
        }
    }
}

json_t *
submission_to_short_json(const SubmissionResult *result)
{
    json_auto_t *lines = json_array();
    json_t *json = result_to_json(result, lines);
    json_t *unlisted = submission_shorten_lists(json);
    for (LineOutcome outcome = 0; outcome < OUTCOME_KINDS; outcome++)
        list_outcome(result, outcome, lines, unlisted);
    return json;
}
