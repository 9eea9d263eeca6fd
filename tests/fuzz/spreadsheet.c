/* One file of the template scenario, named on the input's first line: a CSV file, or the JSON as
 * text. What passes the check can be played, and means the same when saved as Windows saves it. */
#include "common/resource.h"
#include "fuzz.h"
#include "rules/registry.h"

#define TEMPLATE "scenarios/template/"

/* NULL too if the template has no file of that name. */
static json_t *
load_with(const char *name, const char *data, gsize size)
{
    g_autoptr(GPtrArray) files = resource_list(TEMPLATE);
    gboolean found = FALSE;
    EACH (const Resource, file, files) {
        gboolean mine = g_str_equal(file->path + strlen(TEMPLATE), name);
        g_free(fuzz_write(file->path, mine ? data : file->text, mine ? size : strlen(file->text)));
        found = found || mine;
    }
    if (!found)
        return NULL;
    g_autofree char *folder = g_build_filename(fuzz_folder(), TEMPLATE, NULL);
    g_autoptr(GError) error = NULL;
    json_t *scenario = scenario_load(folder, &error);
    fuzz_check_refusal(scenario != NULL, error);
    return scenario;
}

static gboolean
run(const char *input, gsize size)
{
    const char *data = NULL;
    g_autofree char *name = fuzz_first_line(input, &data);
    size -= (gsize)(data - input);
    /* A scenario may name other files, and these must be the scratch folder's own. */
    if (g_str_has_suffix(name, ".json") && (memchr(data, '/', size) || memchr(data, '\\', size)))
        return FALSE;
    json_auto_t *scenario = load_with(name, data, size);
    if (scenario == NULL)
        return FALSE;
    game_play_scenario(scenario);
    if (g_utf8_validate(data, (gssize)size, NULL) && strchr(data, '\r') == NULL &&
        !g_str_has_prefix(data, "\xef\xbb\xbf")) {
        g_autoptr(GString) windows = g_string_new(data);
        g_string_replace(windows, "\n", "\r\n", 0);
        g_string_prepend(windows, "\xef\xbb\xbf");
        json_auto_t *again = load_with(name, windows->str, windows->len);
        g_assert_true(json_equal(scenario, again));
    }
    return TRUE;
}

const Target target_spreadsheet = {.name = "spreadsheet", .run = run};
