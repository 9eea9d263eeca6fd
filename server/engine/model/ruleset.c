#include "engine/model/ruleset.h"

const char *const entity_kind_names[] = {"game",   "side",    "formation", "unit", "place",
                                         "marker", "hexside", "contact",   NULL};

int
ruleset_attribute(const Ruleset *rules, EntityKind kind, const char *name)
{
    for (int i = 0; i < rules->attribute_count; i++) {
        const Attribute *attribute = &rules->attributes[i];
        if (attribute_is_on(attribute, kind) && g_strcmp0(attribute->name, name) == 0)
            return i;
    }
    return -1;
}

int
ruleset_glyph(const Ruleset *rules, EntityKind kind, Glyph glyph)
{
    for (int i = 0; i < rules->attribute_count; i++) {
        if (attribute_is_on(&rules->attributes[i], kind) && rules->attributes[i].glyph == glyph)
            return i;
    }
    return -1;
}

const Verb *
ruleset_verb(const Ruleset *rules, const char *name)
{
    for (int i = 0; i < rules->verb_count; i++) {
        if (g_strcmp0(rules->verbs[i].name, name) == 0)
            return &rules->verbs[i];
    }
    return NULL;
}

const Verb *
ruleset_role(const Ruleset *rules, VerbRole role)
{
    for (int i = 0; i < rules->verb_count; i++) {
        if (rules->verbs[i].role == role)
            return &rules->verbs[i];
    }
    return NULL;
}

static const EventType *
find_event(const EventType *types, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (g_strcmp0(types[i].name, name) == 0)
            return &types[i];
    }
    return NULL;
}

const EventType *
ruleset_event(const Ruleset *rules, const char *name)
{
    const EventType *type = find_event(rules->events, rules->event_count, name);
    return type != NULL ? type : find_event(engine_events, ENGINE_EVENTS, name);
}

gboolean
verb_has_word(const Verb *verb, const char *phrase)
{
    size_t length = strlen(phrase);
    for (const char *at = verb->words; (at = strstr(at, phrase)) != NULL; at++) {
        if ((at == verb->words || at[-1] == '|') && (at[length] == '|' || at[length] == '\0'))
            return TRUE;
    }
    return FALSE;
}

const Param *
verb_first_param(const Verb *verb, ParamType type)
{
    const Param *param = verb->params;
    while (param->name != NULL && param->type != type)
        param++;
    return param->name != NULL ? param : NULL;
}

const Param *
verb_param(const Verb *verb, const char *name)
{
    for (const Param *param = verb->params; param->name != NULL; param++) {
        if (g_str_equal(param->name, name))
            return param;
    }
    return NULL;
}
