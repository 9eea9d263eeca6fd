#include "rules/gather.h"

#include "common/json_file.h"
#include "common/resource.h"
#include "common/spreadsheet.h"
#include "engine/scenario.h"

char *
gather_path(const char *folder, const char *name)
{
    if (g_path_is_absolute(name) || g_str_equal(folder, "."))
        return g_strdup(name);
    return g_build_filename(folder, name, NULL);
}

/* Any list in the object may be given as the name of a spreadsheet. */
static void
gather_spreadsheets(Field object, const char *folder)
{
    static const char *const prose[] = {"title", "summary", "comment", "credit", "$schema", NULL};
    static const char *const landmarks[] = {"name", "odds", "place", "hexes", NULL};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object.json, key, value) {
        const char *name = json_string_value(value);
        if (name == NULL || g_strv_contains(prose, key))
            continue;
        g_autofree char *path = gather_path(folder, name);
        if (g_regex_match_simple("\\.(csv|tsv|txt|xlsx?|ods)$", name, G_REGEX_CASELESS, 0))
            json_object_set_new(object.json, key, spreadsheet_read(object.faults, path, landmarks));
    }
}

/* A map that is a file's name is sought beside the scenario, and then among the shipped ones.
 * Returns the folder of the files that the map names in its turn. */
static char *
gather_map(Field scenario, const char *folder, gboolean shipped)
{
    const char *name = json_string_value(json_object_get(scenario.json, "map"));
    if (name == NULL)
        return g_strdup(folder);
    g_autofree char *path = gather_path(folder, name);
    g_autofree char *resource = g_strconcat("scenarios/", name, NULL);
    const char *text = resource_text(resource);
    json_t *map = text != NULL && (shipped || !g_file_test(path, G_FILE_TEST_EXISTS))
                      ? json_file_parse(scenario.faults, name, text)
                      : json_file_read(scenario.faults, path, SCENARIO_MAX_BYTES);
    if (map != NULL)
        json_object_set_new(scenario.json, "map", map);
    return g_path_get_dirname(path);
}

json_t *
gather_scenario(Faults *faults, const char *source, gboolean shipped)
{
    g_autofree char *resource = g_strdup_printf("scenarios/%s.json", source);
    json_auto_t *json = shipped ? json_file_parse(faults, source, resource_text(resource))
                                : json_file_read(faults, source, SCENARIO_MAX_BYTES);
    if (json == NULL)
        return NULL;
    json_object_del(json, "$schema"); /* for an editor */
    Field scenario = field_root(faults, json);
    g_autofree char *folder = g_path_get_dirname(source);
    g_autofree char *map_folder = gather_map(scenario, folder, shipped);
    gather_spreadsheets(scenario, folder);
    gather_spreadsheets(field_get(scenario, "tables"), folder);
    gather_spreadsheets(field_get(scenario, "map"), map_folder);
    gather_picture(field_get(scenario, "map"), map_folder);
    return faults_count(faults) == 0 ? json_incref(json) : NULL;
}
