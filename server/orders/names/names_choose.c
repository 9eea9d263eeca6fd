/* Choosing among the matches of a name, and saying why it cannot be done; see orders/names/names.h.
 */
#include "common/error.h"
#include "common/text.h"
#include "orders/names/ambiguity.h"
#include "orders/names/names.h"

enum {
    MAX_CANDIDATES = 6,
};

char *
names_label(Names *names, const Entity *entity)
{
    char *name = entity_full_name(entity);
    if (names_are_one_sides(names) || entity->owner == NULL)
        return name;
    g_autoptr(Tokens) tokens = tokens_new(name);
    NameMatch match = names_match(names, tokens->first, tokens->end);
    if (match.length > 0 && match.found->len == 1 && match.found->pdata[0] == entity)
        return name;
    char *qualified = g_strdup_printf("%s (%s)", name, entity->owner->name);
    g_free(name);
    return qualified;
}

char *
candidates_list(const GPtrArray *labels)
{
    const char *shown[MAX_CANDIDATES + 2] = {0};
    for (guint i = 0; i < MIN(labels->len, MAX_CANDIDATES); i++)
        shown[i] = labels->pdata[i];
    if (labels->len > MAX_CANDIDATES)
        shown[MAX_CANDIDATES] = "others";
    return text_list(shown, "or");
}

static GPtrArray *
label_entities(Names *names, const GPtrArray *entities)
{
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; entities != NULL && i < MIN(entities->len, MAX_CANDIDATES + 1); i++)
        g_ptr_array_add(labels, names_label(names, entities->pdata[i]));
    return labels;
}

/* What the writer might have meant: his units with that numeral, or else with the other words. */
static const GPtrArray *
suggestions(Names *names, const Token *at, const Token *end)
{
    NameMatch match = names_match(names, at, end);
    if (match.length == 0 && at < end)
        match = names_match(names, at + 1, end);
    return match.length > 0 && names_in_command(names, match.found->pdata[0]) ? match.found : NULL;
}

const Entity *
names_choose(Names *names, NameMatch match, const Token *at, const Token *end, GError **error)
{
    if (match.length > 0 && match.found->len == 1)
        return match.found->pdata[0];
    g_autofree char *typed = span_text(at, end);
    const GPtrArray *near = match.length > 0 ? match.found : suggestions(names, at, end);
    g_autoptr(GPtrArray) labels = label_entities(names, near);
    g_autofree char *list = near != NULL ? candidates_list(labels) : NULL;
    const char *opening = names_are_one_sides(names) ? "You have" : "There is";
    if (match.length > 0)
        refuse(error, "\"%s\" could be %s. Write the one you mean.", typed, list);
    else if (list != NULL)
        refuse(error, "%s no unit called \"%s\". Did you mean %s?", opening, typed, list);
    else
        refuse(error, "%s no unit called \"%s\". Write its name as the report gives it.", opening,
               typed);
    ambiguity_attach(error, at, end, labels);
    return NULL;
}
