#include "report/describe.h"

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

static void
add_kind(json_t *json, const View *view, const Entity *entity)
{
    g_autofree char *arm = glyph_text(view, entity, GLYPH_ARM);
    g_autofree char *size = glyph_text(view, entity, GLYPH_SIZE);
    describe_put(
        json, "kind",
        g_strstrip(g_strjoin(" ", arm != NULL ? arm : "", size != NULL ? size : "", NULL)));
}

static gboolean
is_fact(const Attribute *declared, const Entity *entity)
{
    if ((declared->flags & (ATTRIBUTE_INTERNAL | ATTRIBUTE_STATUS)) != 0 ||
        declared->glyph == GLYPH_ARM || declared->glyph == GLYPH_SIZE)
        return FALSE;
    return (declared->flags & ATTRIBUTE_COLUMN) != 0 || entity->kind == ENTITY_GAME;
}

static void
add_facts(json_t *json, const View *view, const Entity *entity)
{
    const Ruleset *rules = view->board->rules;
    json_t *facts = json_array();
    g_autoptr(GString) status = g_string_new(NULL);
    for (int i = 0; i < rules->attribute_count; i++) {
        const Attribute *declared = &rules->attributes[i];
        const char *label = declared->label != NULL ? declared->label : declared->name;
        if (!view_knows(view, entity, i))
            continue;
        if ((declared->flags & ATTRIBUTE_STATUS) != 0 && entity_get(entity, i) != 0)
            g_string_append_printf(status, "%s%s", status->len > 0 ? ", " : "", label);
        g_autofree char *value = is_fact(declared, entity) ? value_describe(entity, i) : NULL;
        if (value != NULL && *value != '\0')
            json_array_append_new(
                facts, json_pack("{s:s, s:s, s:b}", "label", label, "value", value, "rough",
                                 entity->kind == ENTITY_CONTACT && declared->blur > 1));
    }
    json_object_set_new(json, "facts", facts);
    json_object_set_new(json, "status", json_string(status->str));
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
    return json;
}
