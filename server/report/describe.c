#include "report/describe.h"

#include "common/dates.h"
#include "engine/squares.h"
#include "engine/value.h"

enum {
    NEAR_HEXES = 2,
};

void
describe_put(json_t *object, const char *key, char *text)
{
    if (text != NULL)
        json_object_set_new(object, key, json_string(text));
    g_free(text);
}

static const Entity *
nearest_place(const Board *board, Hex hex)
{
    for (int range = 1; range <= NEAR_HEXES; range++) {
        g_autoptr(GArray) area = hex_area(board->grid, hex, range);
        for (guint i = 0; i < area->len; i++) {
            const Entity *place = board_place_at(board, g_array_index(area, Hex, i));
            if (place != NULL)
                return place;
        }
    }
    return NULL;
}

json_t *
describe_location(const Board *board, Hex hex)
{
    json_t *json = json_object();
    if (hex == HEX_NONE)
        return json;
    describe_put(json, "where", board_describe_hex(board, hex));
    json_object_set_new(json, "hex", hex_to_json(board->grid, hex));
    if (board->map->squares.size > 0)
        json_object_set_new(json, "square", json_string(square_name(board->map, hex).text));
    const Entity *place = board_place_at(board, hex);
    const Entity *near = place != NULL ? place : nearest_place(board, hex);
    if (near != NULL)
        json_object_set_new(json, place != NULL ? "place" : "near", json_string(near->name));
    return json;
}

static char *
glyph_text(const View *view, const Entity *entity, Glyph glyph)
{
    int attribute = ruleset_glyph(view->board->rules, entity->kind, glyph);
    return attribute >= 0 && view_knows(view, entity, attribute) ? value_describe(entity, attribute)
                                                                 : NULL;
}

/* A commander is one man, so his strength and size mean nothing. */
static gboolean
is_commander(const View *view, const Entity *entity)
{
    g_autofree char *arm = glyph_text(view, entity, GLYPH_ARM);
    return g_strcmp0(arm, "commander") == 0;
}

static void
add_kind(json_t *json, const View *view, const Entity *entity)
{
    g_autofree char *arm = glyph_text(view, entity, GLYPH_ARM);
    g_autofree char *size =
        is_commander(view, entity) ? NULL : glyph_text(view, entity, GLYPH_SIZE);
    char *kind = g_strjoin(" ", arm != NULL ? arm : "", size != NULL ? size : "", NULL);
    describe_put(json, "kind", g_strstrip(kind));
}

/* The list that an attribute belongs in, or NULL if reports leave it out. */
static const char *
fact_list(const Entity *entity, int attribute)
{
    const Attribute *declared = &entity->board->rules->attributes[attribute];
    if ((declared->flags & ATTRIBUTE_STATUS) != 0)
        return entity_get(entity, attribute) != 0 ? "status" : NULL;
    if ((declared->flags & ATTRIBUTE_INTERNAL) != 0 || declared->glyph == GLYPH_ARM ||
        declared->glyph == GLYPH_SIZE)
        return NULL;
    if ((declared->flags & ATTRIBUTE_COLUMN) != 0 ||
        (entity->kind == ENTITY_GAME && declared->type == ATTRIBUTE_CHOICE))
        return "facts";
    return declared->glyph == GLYPH_NONE && !value_is_initial(entity, attribute) ? "remarks" : NULL;
}

static void
add_fact(json_t *json, const char *key, const Entity *entity, int attribute)
{
    const Attribute *declared = &entity->board->rules->attributes[attribute];
    json_t *list = json_object_get(json, key);
    g_autofree char *value = value_describe(entity, attribute);
    if (*value == '\0')
        return;
    char *date = date_spell(value, FALSE);
    if (date != NULL) {
        if (g_str_equal(key, "facts") || entity->presence == PRESENCE_WAITING)
            json_object_set_new(json, "sort_date", json_string(value));
        g_free(value);
        value = date;
    }
    /* The list reads as one sentence, so only its first label keeps a capital. A contact's
     * list never starts a sentence. */
    g_autofree char *label = g_strdup(declared->label != NULL ? declared->label : declared->name);
    if ((json_array_size(list) > 0 || entity->kind == ENTITY_CONTACT) && g_ascii_islower(label[1]))
        label[0] = g_ascii_tolower(label[0]);
    gboolean implied = declared->type == ATTRIBUTE_BOOL && entity_get(entity, attribute);
    gboolean rough = entity->kind == ENTITY_CONTACT && declared->blur > 1;
    /* "about 60%" needs no label. */
    gboolean bare = declared->glyph == GLYPH_STRENGTH && declared->suffix != NULL;
    json_array_append_new(list,
                          json_pack("{s:s, s:s, s:b, s:b}", "label", label, "value",
                                    implied ? "" : value, "rough", rough, "bare", rough && bare));
}

static void
add_facts(json_t *json, const View *view, const Entity *entity)
{
    json_object_update_new(json, json_pack("{s:[], s:[], s:[]}", "facts", "status", "remarks"));
    for (int i = 0; i < view->board->rules->attribute_count; i++) {
        const char *list = view_knows(view, entity, i) ? fact_list(entity, i) : NULL;
        if (list != NULL)
            add_fact(json, list, entity, i);
    }
}

json_t *
describe_entity(const View *view, const Entity *entity)
{
    json_t *json = describe_location(view->board, entity->hex);
    describe_put(json, "name", entity_full_name(entity));
    describe_put(json, "side", entity->owner != NULL ? g_strdup(entity->owner->name) : NULL);
    describe_put(json, "box", g_strdup(entity->box));
    describe_put(json, "strength", glyph_text(view, entity, GLYPH_STRENGTH));
    add_kind(json, view, entity);
    add_facts(json, view, entity);
    json_object_set_new(json, "ours",
                        json_boolean(view->side != NULL && entity->owner == view->side));
    if (is_commander(view, entity)) {
        json_object_del(json, "strength");
        json_array_clear(json_object_get(json, "facts"));
    }
    return json;
}

static const char *
placeholder(const Param *param)
{
    static const char *const words[] = {
        [PARAM_PLACE] = "PLACE", [PARAM_PLACES] = "PLACES", [PARAM_UNIT] = "UNIT",
        [PARAM_FLAG] = "",       [PARAM_NUMBER] = "NUMBER", [PARAM_ODDS] = "ODDS",
        [PARAM_TEXT] = "WORDS",  [PARAM_TIME] = "TIME",
    };
    return param->type == PARAM_CHOICE ? param->choices : words[param->type];
}

char *
describe_usage(const Verb *verb)
{
    GString *usage = g_string_new(verb->form);
    for (const Param *param = verb->params; param->name != NULL; param++) {
        g_autofree char *slot = g_strdup_printf("{%s}", param->name);
        g_string_replace(usage, slot, placeholder(param), 0);
    }
    g_string_replace(usage, "{unit}", "UNIT", 0);
    g_string_replace(usage, "[ ", " [", 0);
    g_string_replace(usage, " ]", "] ", 0);
    return g_string_free(usage, FALSE);
}
