/* Worlds and Views as they are stored; see engine/world.h and engine/view.h. */
#include "engine/world.h"

#include "engine/board_json.h"
#include "engine/dice.h"
#include "engine/value.h"

static json_t *
events_to_json(const GPtrArray *events)
{
    json_t *list = json_array();
    EACH (const Event, event, events) {
        json_array_append_new(
            list, json_pack("{s:s, s:s*, s:O, s:O, s:I, s:o*}", "type", event->type->name, "side",
                            event->side, "args", event->args, "about", event->about, "order",
                            (json_int_t)event->order, "late", event->late ? json_true() : NULL));
    }
    return list;
}

static void
read_events(GPtrArray *events, const Ruleset *rules, Field list)
{
    for (size_t i = 0, count = field_count(list); i < count; i++) {
        Field item = field_item(list, i);
        const EventType *type =
            ruleset_event(rules, json_string_value(json_object_get(item.json, "type")));
        json_t *args = json_object_get(item.json, "args");
        if (type == NULL || !json_is_object(args) || event_misfit(type, args) != NULL) {
            field_fault(item, "is not an event of the %s rules", rules->id);
            continue;
        }
        const char *side = json_string_value(json_object_get(item.json, "side"));
        Event *event = events_add(events, type, side, json_incref(args));
        json_array_extend(event->about, json_object_get(item.json, "about"));
        event->late = json_is_true(json_object_get(item.json, "late"));
        event->order = json_integer_value(json_object_get(item.json, "order"));
    }
}

static json_t *
orders_to_json(const GPtrArray *orders)
{
    json_t *list = json_array();
    EACH (const Order, order, orders)
        json_array_append_new(list, order_to_json(order));
    return list;
}

static void
read_orders(GPtrArray *orders, const Ruleset *rules, Field list)
{
    for (size_t i = 0, count = field_count(list); i < count; i++) {
        Field item = field_item(list, i);
        g_autoptr(GError) error = NULL;
        Order *order = order_from_json(rules, item.json, &error);
        if (order != NULL)
            g_ptr_array_add(orders, order);
        else
            field_fault(item, "%s", error->message);
    }
}

static json_t *
rolls_to_json(const GPtrArray *rolls)
{
    json_t *list = json_array();
    EACH (const Roll, roll, rolls) {
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:i, s:i}", "purpose", roll->purpose, "subject",
                                        roll->subject, "sides", roll->sides, "value", roll->value));
    }
    return list;
}

static void
read_rolls(GPtrArray *rolls, Field list)
{
    for (size_t i = 0, count = field_count(list); i < count; i++) {
        Field item = field_item(list, i);
        Roll roll = {0};
        if (json_unpack(item.json, "{s:s, s:s, s:i, s:i}", "purpose", &roll.purpose, "subject",
                        &roll.subject, "sides", &roll.sides, "value", &roll.value) == 0 &&
            roll.sides > 0)
            rolls_add(rolls, roll.purpose, roll.subject, roll.sides, roll.value);
        else
            field_fault(item, "is not a roll of a die");
    }
}

json_t *
world_to_json(const World *world)
{
    json_t *knowledge = json_object();
    EACH (const Knowledge, known, world->knowledge) {
        json_object_set_new(knowledge, known->viewer,
                            json_pack("{s:o, s:o, s:i}", "memory", board_to_json(known->memory),
                                      "scouted", hexes_to_json(world->board->grid, known->scouted),
                                      "labels", known->labels));
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "calendar",
                     calendar_to_json(&world->calendar), "board", board_to_json(world->board),
                     "knowledge", knowledge, "carried", orders_to_json(world->carried), "events",
                     events_to_json(world->events), "rolls", rolls_to_json(world->rolls));
}

static Board *
read_whole_board(Setting *setting, Field root)
{
    Field field = field_get(root, "board");
    Board *board = board_from_json(setting, field);
    if (board_game(board) == NULL)
        field_fault(field, "has no game");
    return board;
}

World *
world_from_json(Setting *setting, json_t *json, GError **error)
{
    g_autoptr(Faults) faults = faults_new("a stored turn");
    Field root = field_root(faults, json);
    g_autoptr(World) world = world_new_unknown(read_whole_board(setting, root));
    calendar_from_json(&world->calendar, json_object_get(json, "calendar"));
    EACH (const Entity, side, board_all(world->board, ENTITY_SIDE)) {
        Field known = field_get(field_get(root, "knowledge"), side->id);
        GArray *scouted = hexes_from_json(world->board->grid, field_get(known, "scouted").json);
        Board *memory = board_from_json(setting, field_get(known, "memory"));
        world_add_knowledge(world, side->id, memory, scouted)->labels =
            field_int(field_get(known, "labels"), 0, G_MAXINT, 0);
    }
    read_orders(world->carried, setting->rules, field_get(root, "carried"));
    read_events(world->events, setting->rules, field_get(root, "events"));
    read_rolls(world->rolls, field_get(root, "rolls"));
    return faults_check(faults, error) ? g_steal_pointer(&world) : NULL;
}

json_t *
view_to_json(const View *view)
{
    return json_pack("{s:s*, s:o, s:o, s:o, s:o, s:o}", "side",
                     view->side != NULL ? view->side->id : NULL, "calendar",
                     calendar_to_json(&view->calendar), "board", board_to_json(view->board),
                     "scouted", hexes_to_json(view->board->grid, view->scouted), "carried",
                     orders_to_json(view->carried), "events", events_to_json(view->events));
}

View *
view_from_json(Setting *setting, json_t *json, GError **error)
{
    g_autoptr(Faults) faults = faults_new("a stored view");
    Field root = field_root(faults, json);
    g_autoptr(View) view = g_new0(View, 1);
    view->board = read_whole_board(setting, root);
    Field side = field_get(root, "side");
    view->side = board_find(view->board, json_string_value(side.json));
    if (side.json != NULL && view->side == NULL)
        field_fault(side, "there is no such side");
    calendar_from_json(&view->calendar, json_object_get(json, "calendar"));
    view->scouted = hexes_from_json(view->board->grid, json_object_get(json, "scouted"));
    view->carried = orders_new();
    view->events = events_new();
    read_orders(view->carried, setting->rules, field_get(root, "carried"));
    read_events(view->events, setting->rules, field_get(root, "events"));
    return faults_check(faults, error) ? g_steal_pointer(&view) : NULL;
}
