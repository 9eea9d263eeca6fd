#include "engine/order.h"

#include "common/error.h"
#include "engine/value.h"

Order *
order_new(const Verb *verb, const char *side, const char *subject)
{
    Order *order = g_new0(Order, 1);
    order->verb = verb;
    order->side = g_strdup(side);
    order->subject = g_strdup(subject);
    order->args = json_object();
    for (const Param *param = verb->params; param->name != NULL; param++) {
        if (param->type == PARAM_FLAG)
            json_object_set_new(order->args, param->name, json_false());
        else if (param->type == PARAM_PLACES)
            json_object_set_new(order->args, param->name, json_array());
    }
    return order;
}

Order *
order_copy(const Order *order)
{
    Order *copy = g_memdup2(order, sizeof *order);
    copy->side = g_strdup(order->side);
    copy->subject = g_strdup(order->subject);
    copy->args = json_deep_copy(order->args);
    copy->text = g_strdup(order->text);
    copy->author = g_strdup(order->author);
    copy->progress = json_deep_copy(order->progress);
    return copy;
}

void
order_free(Order *order)
{
    if (order == NULL)
        return;
    g_free(order->side);
    g_free(order->subject);
    json_decref(order->args);
    g_free(order->text);
    g_free(order->author);
    json_decref(order->progress);
    g_free(order);
}

GPtrArray *
orders_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)order_free);
}

Hex
order_hex(const Order *order, const Grid *grid, const char *param)
{
    return hex_from_json(grid, json_object_get(order->args, param));
}

GArray *
order_hexes(const Order *order, const Grid *grid, const char *param)
{
    return hexes_from_json(grid, json_object_get(order->args, param));
}

Entity *
order_entity(const Order *order, const Board *board, const char *param)
{
    return board_find(board, order_text(order, param));
}

gboolean
order_flag(const Order *order, const char *param)
{
    return json_is_true(json_object_get(order->args, param));
}

int
order_number(const Order *order, const char *param, int fallback)
{
    const json_t *number = json_object_get(order->args, param);
    return json_is_integer(number) ? (int)json_integer_value(number) : fallback;
}

const char *
order_text(const Order *order, const char *param)
{
    return json_string_value(json_object_get(order->args, param));
}

static gboolean
same_subject(const Order *a, const Order *b)
{
    return g_strcmp0(a->subject, b->subject) == 0 && g_str_equal(a->side, b->side);
}

gboolean
order_replaces(const Order *later, const Order *earlier)
{
    const Verb *verb = later->verb;
    if (verb->slot == NULL || !same_subject(later, earlier) ||
        g_strcmp0(verb->slot, earlier->verb->slot) != 0)
        return FALSE;
    if (verb->slot_param == NULL)
        return TRUE;
    json_t *mine = json_object_get(later->args, verb->slot_param);
    json_t *theirs = json_object_get(earlier->args, verb->slot_param);
    return mine == theirs || json_equal(mine, theirs);
}

gboolean
order_same(const Order *a, const Order *b)
{
    return a->verb == b->verb && same_subject(a, b) && json_equal(a->args, b->args);
}

static json_t *
name_to_json(const Board *board, const char *id)
{
    const Entity *entity = board_find(board, id);
    g_autofree char *name = entity != NULL ? entity_full_name(entity) : NULL;
    return name != NULL ? json_string(name) : json_null();
}

json_t *
order_to_public_json(const Order *order, const Board *board)
{
    json_t *json = json_pack("{s:s}", "verb", order->verb->name);
    if (order->subject != NULL)
        json_object_set_new(json, "unit", name_to_json(board, order->subject));
    for (const Param *param = order->verb->params; param->name != NULL; param++) {
        json_t *value = json_object_get(order->args, param->name);
        if (value != NULL && param->type == PARAM_UNIT)
            json_object_set_new(json, param->name, name_to_json(board, json_string_value(value)));
        else if (value != NULL)
            json_object_set_new(json, param->name, json_deep_copy(value));
    }
    return json;
}

json_t *
order_to_json(const Order *order)
{
    return json_pack("{s:I, s:s, s:s, s:s*, s:o, s:s*, s:s*, s:i, s:b, s:o*}", "id",
                     (json_int_t)order->id, "verb", order->verb->name, "side", order->side,
                     "subject", order->subject, "args", json_deep_copy(order->args), "text",
                     order->text, "author", order->author, "turn", order->turn, "ahead",
                     order->ahead, "progress", json_deep_copy(order->progress));
}

Order *
order_from_json(const Ruleset *rules, const json_t *json, GError **error)
{
    const char *name = json_string_value(json_object_get(json, "verb"));
    const char *side = json_string_value(json_object_get(json, "side"));
    const char *subject = json_string_value(json_object_get(json, "subject"));
    const Verb *verb = ruleset_verb(rules, name);
    json_auto_t *args = json_deep_copy(json_object_get(json, "args"));
    if (verb == NULL || side == NULL || !json_is_object(args) ||
        (subject != NULL) != (verb->subject == SUBJECT_FORCE)) {
        refuse(error, "a stored order (\"%s\") is not one of the %s rules",
               name != NULL ? name : "", rules->id);
        return NULL;
    }
    Order *order = order_new(verb, side, subject);
    json_object_update(order->args, args);
    order->id = json_integer_value(json_object_get(json, "id"));
    order->text = g_strdup(json_string_value(json_object_get(json, "text")));
    order->author = g_strdup(json_string_value(json_object_get(json, "author")));
    order->turn = (int)json_integer_value(json_object_get(json, "turn"));
    order->ahead = json_is_true(json_object_get(json, "ahead"));
    order->progress = json_deep_copy(json_object_get(json, "progress"));
    return order;
}
