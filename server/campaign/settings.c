#include "campaign/settings.h"

#include "common/error.h"
#include "common/text.h"

typedef struct {
    const char *name;
    const char *const *choices; /* the first is the default */
    const char *help;
} Declaration;

static const char *const relays[] = {"now", "umpire", "turn", NULL};

static const Declaration declarations[] = {
    {SETTING_MESSAGES, relays,
     "Messages within a side go now, when the umpire passes them, or with the turn's reports."},
    {SETTING_ENEMY_MESSAGES, relays, "The same, for messages to the enemy's commander."},
};

static const Declaration *
find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(declarations); i++)
        if (g_str_equal(declarations[i].name, name))
            return &declarations[i];
    return NULL;
}

const char *
settings_get(const Campaign *campaign, const char *name)
{
    const char *value = json_string_value(json_object_get(campaign->row->settings, name));
    return value != NULL ? value : find(name)->choices[0];
}

static gboolean
change(Campaign *campaign, const char *name, const char *value, GError **error)
{
    const Declaration *declaration = find(name);
    if (declaration == NULL)
        return refuse(error, "There is no setting \"%s\". \"umpire set\" lists them.", name);
    g_autofree char *choices = text_list(declaration->choices, "or");
    if (value == NULL || !g_strv_contains(declaration->choices, value))
        return refuse(error, "Set %s to %s.", name, choices);
    json_object_set_new(campaign->row->settings, name, json_string(value));
    store_save_campaign(campaign->store, campaign->row);
    campaign_log(campaign, "set", "%s = %s", name, value);
    return TRUE;
}

json_t *
settings_set(Campaign *campaign, const char *name, const char *value, GError **error)
{
    if (name != NULL && !change(campaign, name, value, error))
        return NULL;
    json_t *list = json_array();
    for (gsize i = 0; i < G_N_ELEMENTS(declarations); i++) {
        const Declaration *declaration = &declarations[i];
        g_autofree char *choices = text_list(declaration->choices, "or");
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:s}", "name", declaration->name,
                                              "value", settings_get(campaign, declaration->name),
                                              "choices", choices, "help", declaration->help));
    }
    return json_pack("{s:o}", "settings", list);
}
