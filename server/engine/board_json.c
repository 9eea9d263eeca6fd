#include "engine/board_json.h"

#include "engine/value.h"

static const char *const presence_names[] = {"active", "waiting", "gone", NULL};

static void
put_text(json_t *object, const char *key, const char *text)
{
    if (text != NULL)
        json_object_set_new_nocheck(object, key, json_string(text));
}

static void
put_number(json_t *object, const char *key, int number)
{
    if (number != 0)
        json_object_set_new_nocheck(object, key, json_integer(number));
}

static void
put_words(json_t *object, const char *key, char **words)
{
    if (words == NULL)
        return;
    json_t *list = json_array();
    for (; *words != NULL; words++)
        json_array_append_new(list, json_string(*words));
    json_object_set_new_nocheck(object, key, list);
}

static json_t *
entity_to_json(const Entity *entity)
{
    const Board *board = entity->board;
    json_t *json = json_object();
    put_text(json, "id", entity->id);
    put_text(json, "name", entity->name);
    put_words(json, "nicknames", entity->nicknames);
    put_words(json, "nationality", entity->nationality);
    put_text(json, "owner", entity->owner != NULL ? entity->owner->id : NULL);
    put_text(json, "parent", entity->parent != NULL ? entity->parent->id : NULL);
    if (entity->presence != PRESENCE_ACTIVE)
        put_text(json, "presence", presence_names[entity->presence]);
    if (entity->hex != HEX_NONE)
        put_text(json, "hex", hex_name(board->grid, entity->hex).text);
    put_number(json, "edge", (int)entity->edge);
    put_text(json, "box", entity->box);
    put_number(json, "level", entity->sighting.level);
    put_number(json, "seen", entity->sighting.seen);
    put_number(json, "first", entity->sighting.first);
    put_text(json, "source", entity->sighting.source);

    json_t *values = json_object();
    for (int i = 0; i < board->rules->attribute_count; i++) {
        if (value_is_initial(entity, i))
            continue;
        const Attribute *attribute = &board->rules->attributes[i];
        if (!attribute_is_on(attribute, entity->kind))
            g_error("a %s has no attribute \"%s\"", entity_kind_names[entity->kind],
                    attribute->name);
        json_object_set_new_nocheck(values, attribute->name, value_to_json(entity, i));
    }
    json_object_set_new_nocheck(json, "values", values);
    return json;
}

json_t *
board_to_json(const Board *board)
{
    json_t *json = json_object();
    for (int kind = 0; kind < ENTITY_KINDS; kind++) {
        json_t *list = json_array();
        EACH (const Entity, entity, board_all(board, kind))
            json_array_append_new(list, entity_to_json(entity));
        json_object_set_new(json, entity_kind_names[kind], list);
    }
    return json;
}

static const char *
text_at(Field object, const char *key)
{
    return json_string_value(json_object_get(object.json, key));
}

static int
number_at(Field object, const char *key, int max)
{
    json_int_t number = json_integer_value(json_object_get(object.json, key));
    return (int)CLAMP(number, 0, max);
}

static char **
words_at(Field object, const char *key)
{
    const json_t *list = json_object_get(object.json, key);
    if (json_array_size(list) == 0)
        return NULL;
    char **words = g_new0(char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        words[i] = g_strdup(word != NULL ? word : "");
    }
    return words;
}

static Entity *
link_at(const Board *board, Field object, const char *key, EntityKind kind)
{
    const char *id = text_at(object, key);
    Entity *target = board_find(board, id);
    if (id == NULL || (target != NULL && target->kind == kind))
        return target;
    field_fault(field_get(object, key), "there is no %s \"%s\"", entity_kind_names[kind], id);
    return NULL;
}

static void
read_values(Entity *entity, Field values)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (values.json, name, value) {
        int attribute = ruleset_attribute(entity->board->rules, entity->kind, name);
        if (attribute >= 0)
            value_read(entity, attribute, field_get(values, name));
        else
            field_fault(field_get(values, name), "the rules have no such attribute");
    }
}

static void
read_entity(Board *board, EntityKind kind, Field field)
{
    const char *id = text_at(field, "id");
    if (id == NULL || board_find(board, id) != NULL) {
        field_fault(field, "needs an id of its own");
        return;
    }
    Entity *owner = kind == ENTITY_SIDE ? NULL : link_at(board, field, "owner", ENTITY_SIDE);
    Entity *entity = board_add(board, kind, id, text_at(field, "name"), owner);
    entity->nicknames = words_at(field, "nicknames");
    entity->nationality = words_at(field, "nationality");
    entity->presence = (Presence)field_choice(field_get(field, "presence"), presence_names, 0);
    entity->edge = (Direction)number_at(field, "edge", DIRECTIONS - 1);
    entity->box = g_strdup(text_at(field, "box"));
    entity->sighting = (Sighting){.level = number_at(field, "level", PERCEPTION_FULL),
                                  .seen = number_at(field, "seen", G_MAXINT),
                                  .first = number_at(field, "first", G_MAXINT),
                                  .source = g_strdup(text_at(field, "source"))};
    board_move(entity, field_hex(field_get(field, "hex"), board->grid));
    read_values(entity, field_get(field, "values"));
}

static void
read_parent(Board *board, Field field)
{
    Entity *entity = board_find(board, text_at(field, "id"));
    Entity *parent = link_at(board, field, "parent", ENTITY_FORMATION);
    if (entity == NULL || parent == NULL)
        return;
    if (entity_is_under(parent, entity))
        field_fault(field, "is under itself");
    else
        entity->parent = parent;
}

Board *
board_from_json(Setting *setting, Field field)
{
    Board *board = board_new(setting);
    for (EntityKind kind = ENTITY_GAME; kind < ENTITY_KINDS; kind++) {
        Field list = field_require(field_get(field, entity_kind_names[kind]));
        size_t count = field_count(list);
        for (size_t i = 0; i < count; i++)
            read_entity(board, kind, field_item(list, i));
        for (size_t i = 0; i < count; i++)
            read_parent(board, field_item(list, i));
    }
    return board;
}
