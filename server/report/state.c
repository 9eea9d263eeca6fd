#include "report/state.h"

#include "engine/value.h"
#include "report/digest.h"
#include "report/letter.h"

static json_t *
name_to_json(const Entity *entity)
{
    g_autofree char *name = entity != NULL ? entity_full_name(entity) : NULL;
    return name != NULL ? json_string(name) : json_null();
}

static void
add_attributes(json_t *json, const View *view, const Entity *entity)
{
    const Ruleset *rules = view->board->rules;
    json_t *status = json_array();
    for (int i = 0; i < rules->attribute_count; i++) {
        const Attribute *declared = &rules->attributes[i];
        if (!view_knows(view, entity, i))
            continue;
        if ((declared->flags & ATTRIBUTE_STATUS) != 0 && entity_get(entity, i) != 0)
            json_array_append_new(status, json_string(declared->name));
        if ((declared->flags & ATTRIBUTE_INTERNAL) != 0 ||
            json_object_get(json, declared->name) != NULL)
            continue;
        json_object_set_new(json, declared->name,
                            declared->type == ATTRIBUTE_ENTITY
                                ? name_to_json(entity_link(entity, i))
                                : value_to_json(entity, i));
    }
    if (entity->kind == ENTITY_UNIT || json_array_size(status) > 0)
        json_object_set(json, "status", status);
    json_decref(status);
}

static json_t *
entity_to_json(const View *view, const Entity *entity)
{
    static const char *const edges[DIRECTIONS] = {"N", "NE", "SE", "S", "SW", "NW"};
    json_t *json = json_object();
    if (entity->kind == ENTITY_SIDE || entity->kind == ENTITY_CONTACT)
        json_object_set_new(json, "id", json_string(entity->id));
    if (entity->name != NULL)
        json_object_set_new(json, "name", json_string(entity->name));
    if (entity->nationality != NULL)
        json_object_set_new(json, "nationality", json_string(entity->nationality[0]));
    if (entity->kind != ENTITY_SIDE)
        json_object_set_new(json, "side",
                            entity->owner != NULL ? json_string(entity->owner->id) : json_null());
    if (entity->kind != ENTITY_SIDE && entity->kind != ENTITY_FORMATION)
        json_object_set_new(json, "hex", hex_to_json(view->board->grid, entity->hex));
    if (entity->kind == ENTITY_HEXSIDE)
        json_object_set_new(json, "edge", json_string(edges[entity->edge]));
    if (entity->box != NULL)
        json_object_set_new(json, "box", json_string(entity->box));
    if (entity->parent != NULL)
        json_object_set_new(json, "parent", name_to_json(entity->parent));
    if (entity->kind == ENTITY_CONTACT) {
        const Sighting *sighting = &entity->sighting;
        json_object_update_new(json, json_pack("{s:i, s:i, s:i, s:s*}", "seen", sighting->seen,
                                               "first_seen", sighting->first, "perception",
                                               sighting->level, "source", sighting->source));
    }
    add_attributes(json, view, entity);
    return json;
}

static json_t *
entities_to_json(const View *view, EntityKind kind)
{
    json_t *list = json_array();
    EACH (const Entity, entity, board_all(view->board, kind))
        if (entity->presence == PRESENCE_ACTIVE)
            json_array_append_new(list, entity_to_json(view, entity));
    return list;
}

static json_t *
heading_to_json(const View *view, const char *phase, gboolean draft)
{
    const Calendar *calendar = &view->calendar;
    gboolean played = draft || calendar->over;
    return json_pack("{s:i, s:s?, s:s?, s:s, s:s?, s:s, s:s, s:b, s:s?, s:s?}", "turn",
                     calendar->played + !played, "date",
                     played ? calendar->played_date : calendar->next_date, "label",
                     played ? calendar->played_label : calendar->next_label, "phase", phase, "side",
                     view->side != NULL ? view->side->id : NULL, "rules", view->board->rules->id,
                     "scenario", view->board->setting->title, "over", calendar->over, "winner",
                     calendar->winner, "to_move", played ? NULL : calendar->next_side);
}

json_t *
state_to_json(const View *view, const char *phase, gboolean draft)
{
    static const struct {
        const char *key;
        EntityKind kind;
    } lists[] = {
        {"units", ENTITY_UNIT},   {"contacts", ENTITY_CONTACT}, {"formations", ENTITY_FORMATION},
        {"places", ENTITY_PLACE}, {"markers", ENTITY_MARKER},   {"hexsides", ENTITY_HEXSIDE},
        {"sides", ENTITY_SIDE},
    };
    json_t *state = heading_to_json(view, phase, draft);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        json_object_set_new(state, lists[i].key, entities_to_json(view, lists[i].kind));
    json_t *game = json_object();
    add_attributes(game, view, board_game(view->board));
    json_object_set_new(state, "game", game);
    return state;
}

char *
state_to_text(const Templates *templates, const View *view, const char *phase, gboolean draft,
              GError **error)
{
    g_autoptr(Digest) digest = digest_new(view);
    json_auto_t *context = json_copy(digest->context);
    json_object_set_new(context, "state", heading_to_json(view, phase, draft));
    json_t *forces = json_array();
    EACH (const Force, force, digest->forces)
        json_array_append_new(forces, force_to_json(force, force->members));
    json_object_set_new(context, "forces", forces);
    return letter_render_text(templates, "state", context, error);
}
