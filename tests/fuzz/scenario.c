/* A scenario's JSON, as edits to a shipped one. One that passes the check can be played; one that
 * does not is refused with its file's name. */
#include "common/resource.h"
#include "edits.h"
#include "rules/registry.h"

/* An id stands for the scenario made whole, and "ID.json" for its file, with its base and options.
 */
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
    g_autofree char *resource = g_strconcat("scenarios/", id, NULL);
    if (resource_text(resource) != NULL && json_object_get(loaded, id) == NULL)
        json_object_set_new(loaded, id, json_loads(resource_text(resource), 0, NULL));
    return json_object_get(loaded, id);
}

/* The last option that it offers gives a scenario too, or a reason. */
static void
try_option(const char *path, const json_t *offered)
{
    const json_t *option = json_array_get(offered, json_array_size(offered) - 1);
    if (option == NULL)
        return;
    g_autofree char *name =
        g_strconcat(path, "+", json_string_value(json_object_get(option, "name")), NULL);
    g_autoptr(GError) error = NULL;
    json_auto_t *scenario = scenario_load(name, &error);
    fuzz_check_refusal(scenario != NULL, error);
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
    json_auto_t *offered = json_array();
    json_auto_t *scenario = scenario_load_offering(path, offered, &error);
    fuzz_check_refusal(scenario != NULL, error);
    try_option(path, offered);
    if (scenario != NULL)
        game_play_scenario(scenario);
    else
        g_assert_nonnull(strstr(error->message, fuzz_folder()));
    return scenario != NULL;
}

const Target target_scenario = {"scenario", run, shipped};
