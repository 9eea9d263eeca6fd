/* A scenario's JSON, as edits to a shipped one. One that passes the check can be played; one that
 * does not is refused with its file's name. */
#include "edits.h"
#include "rules/registry.h"

static json_t *
shipped(const char *id)
{
    static json_t *loaded;
    static char **ids;
    if (loaded == NULL) {
        loaded = json_object();
        ids = scenario_ids();
    }
    if (g_strv_contains((const char *const *)ids, id) && json_object_get(loaded, id) == NULL)
        json_object_set_new(loaded, id, scenario_load(id, NULL));
    return json_object_get(loaded, id);
}

static gboolean
run(const char *input, gsize size G_GNUC_UNUSED)
{
    json_auto_t *edited = edits_apply(&target_scenario, input);
    if (edited == NULL)
        return FALSE;
    g_autofree char *text = json_dumps(edited, JSON_COMPACT);
    g_autofree char *path = fuzz_write("edited/scenario.json", text, strlen(text));
    g_autoptr(GError) error = NULL;
    json_auto_t *scenario = scenario_load(path, &error);
    fuzz_check_refusal(scenario != NULL, error);
    if (scenario != NULL)
        game_play_scenario(scenario);
    else
        g_assert_nonnull(strstr(error->message, fuzz_folder()));
    return scenario != NULL;
}

const Target target_scenario = {"scenario", run, shipped};
