#include "rules/registry.h"

#include <string.h>

#include "common/error.h"
#include "common/resource.h"
#include "common/text.h"
#include "engine/scenario.h"

const Ruleset *
ruleset_find(const char *id)
{
    for (const Ruleset *const *rules = rulesets; *rules != NULL; rules++) {
        if (id != NULL && g_ascii_strcasecmp((*rules)->id, id) == 0)
            return *rules;
    }
    return NULL;
}

char **
scenario_ids(void)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    g_autoptr(GPtrArray) files = resource_list("scenarios/");
    EACH (const Resource, file, files) {
        const char *name = file->path + strlen("scenarios/");
        if (strchr(name, '/') != NULL || !g_str_has_suffix(name, ".json"))
            continue;
        g_autofree char *id = g_strndup(name, strlen(name) - strlen(".json"));
        g_strv_builder_add(ids, id);
    }
    return g_strv_builder_end(ids);
}

static json_t *
parse_object(const char *source, const char *text, GError **error)
{
    json_error_t fault;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (json == NULL) {
        g_autofree char *cause = g_utf8_make_valid(fault.text, -1);
        refuse(error, "%s: line %d, column %d: this is not JSON: %s", source, fault.line,
               fault.column, cause);
    } else if (!json_is_object(json)) {
        refuse(error, "%s: line 1: the file must be one object, in { }", source);
        g_clear_pointer(&json, json_decref);
    }
    return json;
}

static json_t *
read_object(const char *path, GError **error)
{
    g_autofree char *text = text_read_file(path, SCENARIO_MAX_BYTES, error);
    return text != NULL ? parse_object(path, text, error) : NULL;
}

/* A map that is a file's name is sought beside the scenario, and then among the shipped ones. */
static gboolean
write_out_map(json_t *scenario, const char *source, gboolean shipped, GError **error)
{
    const char *name = json_string_value(json_object_get(scenario, "map"));
    if (name == NULL)
        return TRUE;
    g_autofree char *folder = g_path_get_dirname(source);
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    g_autofree char *resource = g_strconcat("scenarios/", name, NULL);
    const char *text = resource_text(resource);
    json_t *map = text != NULL && (shipped || !g_file_test(path, G_FILE_TEST_EXISTS))
                      ? parse_object(name, text, error)
                      : read_object(path, error);
    if (map == NULL) {
        g_prefix_error(error, "%s: map: ", source);
        return FALSE;
    }
    json_object_set_new(scenario, "map", map);
    return TRUE;
}

static const Ruleset *
read_heading(Field scenario)
{
    Field format = field_require(field_get(scenario, "format"));
    if (field_int(format, 1, G_MAXINT, 1) > SCENARIO_FORMAT) {
        field_fault(format, "this program reads format %d; the file needs a newer release",
                    SCENARIO_FORMAT);
        return NULL;
    }
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (const Ruleset *const *rules = rulesets; *rules != NULL; rules++)
        g_ptr_array_add(ids, (gpointer)(*rules)->id);
    g_ptr_array_add(ids, NULL);
    int index = field_choice(field_require(field_get(scenario, "rules")),
                             (const char *const *)ids->pdata, -1);
    return index >= 0 ? rulesets[index] : NULL;
}

static json_t *
find_scenario(const char *id_or_path, GError **error)
{
    g_auto(GStrv) ids = scenario_ids();
    gboolean shipped = g_strv_contains((const char *const *)ids, id_or_path);
    if (!shipped && !g_file_test(id_or_path, G_FILE_TEST_EXISTS)) {
        g_autofree char *all = text_list((const char *const *)ids, "and");
        refuse(error, "%s: there is no such file or scenario; those shipped are %s", id_or_path,
               all);
        return NULL;
    }
    g_autofree char *resource = g_strdup_printf("scenarios/%s.json", id_or_path);
    json_auto_t *scenario = shipped ? parse_object(id_or_path, resource_text(resource), error)
                                    : read_object(id_or_path, error);
    if (scenario == NULL || !write_out_map(scenario, id_or_path, shipped, error))
        return NULL;
    return json_incref(scenario);
}

json_t *
scenario_load(const char *id_or_path, GError **error)
{
    json_auto_t *scenario = find_scenario(id_or_path, error);
    if (scenario == NULL)
        return NULL;
    g_autoptr(Faults) faults = faults_new(id_or_path);
    Field root = field_root(faults, scenario);
    const Ruleset *rules = read_heading(root);
    if (rules != NULL) {
        scenario_complete(rules, root);
        board_free(scenario_read(rules, root));
    }
    return faults_check(faults, error) ? json_incref(scenario) : NULL;
}

Board *
scenario_board(json_t *scenario, GError **error)
{
    g_autoptr(Faults) faults = faults_new("the campaign's scenario");
    Field root = field_root(faults, scenario);
    const Ruleset *rules = read_heading(root);
    Board *board = rules != NULL ? scenario_read(rules, root) : NULL;
    faults_check(faults, error);
    return board;
}

Setting *
scenario_setting(json_t *scenario, GError **error)
{
    g_autoptr(Faults) faults = faults_new("the campaign's scenario");
    Field root = field_root(faults, scenario);
    const Ruleset *rules = read_heading(root);
    Setting *setting = rules != NULL ? scenario_read_setting(rules, root) : NULL;
    faults_check(faults, error);
    return setting;
}
