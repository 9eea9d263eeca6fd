/* Rulings on the queue, whose orders are named by their places and kept by their ids. */
#include "common/error.h"
#include "engine/model/order.h"
#include "orders/rulings/override_forms.h"

#define ORDER_WORDS "order|number|no"
#define FIRST "first|to the front|to the top"
#define LAST "last|to the back|to the end"

static gboolean
put_order(const RulingWords *words, int place, json_t *args, const char *key)
{
    const Order *order = words->queue->pdata[place - 1];
    return json_object_set_new(args, key, json_integer(order->id)) == 0;
}

static gboolean
is_number(const Token *at, const Token *end)
{
    return at + 1 == end && token_is_count(at) && !(at->marks & MARK_MINUS);
}

static gboolean
read_order(const RulingWords *words, const Token *at, const Token *end, json_t *args,
           const char *key, GError **error)
{
    const Token *number = span_skip(at, end, ORDER_WORDS);
    guint count = words->queue != NULL ? words->queue->len : 0;
    if (!is_number(number, end))
        return words_refuse(words, error);
    if (count == 0)
        return refuse(error, "There is no order %s: the queue is empty.", number->word);
    if (number->number < 1 || (guint)number->number > count)
        return refuse(error, "There is no order %s. The queue runs from 1 to %u.", number->word,
                      count);
    return put_order(words, number->number, args, key);
}

static char *
describe_order(const RulingWords *words, const Ruling *ruling, const char *key)
{
    gint64 id = json_integer_value(json_object_get(ruling->args, key));
    EACH (const Order, order, words->queue) {
        if (order->id == id)
            return g_strdup_printf("%u", order_index + 1);
    }
    return g_strdup("an order that is no longer in the queue");
}

/* "3", "3 step 2", or "step 2 of 3". */
static gboolean
read_order_or_step(const RulingWords *words, const Token *at, const Token *end, json_t *args,
                   GError **error)
{
    const Token *cue = span_find(at, end, "step");
    if (cue == NULL)
        return read_order(words, at, end, args, "order", error);
    gboolean leads = cue == at && cue + 2 < end && span_match(cue + 2, end, "of|in") > 0;
    if (!is_number(cue + 1, leads ? cue + 2 : end) || cue[1].number < 1)
        return words_refuse(words, error);
    json_object_set_new(args, "step", json_integer(cue[1].number));
    return read_order(words, leads ? cue + 3 : at, leads ? end : cue, args, "order", error);
}

gboolean
read_strike(const RulingWords *words, json_t *args, GError **error)
{
    return read_order_or_step(words, words->at, words->end, args, error);
}

char *
describe_strike(const RulingWords *words, const Ruling *ruling)
{
    g_autofree char *place = describe_order(words, ruling, "order");
    int step = (int)json_integer_value(json_object_get(ruling->args, "step"));
    return step > 0 ? g_strdup_printf("%s step %d", place, step) : g_steal_pointer(&place);
}

/* The words before the colon, or NULL. */
static Tokens *
read_head(const RulingWords *words, json_t *args, GError **error)
{
    g_autofree char *head = words_split(words, args, FALSE);
    if (head == NULL)
        words_refuse(words, error);
    return head != NULL ? tokens_new(head) : NULL;
}

gboolean
read_rewrite(const RulingWords *words, json_t *args, GError **error)
{
    g_autoptr(Tokens) head = read_head(words, args, error);
    return head != NULL && read_order_or_step(words, head->first, head->end, args, error);
}

char *
describe_rewrite(const RulingWords *words, const Ruling *ruling)
{
    g_autofree char *place = describe_strike(words, ruling);
    return g_strdup_printf("%s: %s", place, ruling_text(ruling, "text"));
}

gboolean
read_insert(const RulingWords *words, json_t *args, GError **error)
{
    g_autoptr(Tokens) head = read_head(words, args, error);
    if (head == NULL)
        return FALSE;
    const Token *before = span_find(head->first, head->end, "before");
    return words_side(words, head->first, before != NULL ? before : head->end, args, error) &&
           (before == NULL || read_order(words, before + 1, head->end, args, "before", error));
}

char *
describe_insert(const RulingWords *words, const Ruling *ruling)
{
    gboolean placed = json_object_get(ruling->args, "before") != NULL;
    g_autofree char *place = placed ? describe_order(words, ruling, "before") : g_strdup("");
    return g_strdup_printf("%s%s%s: %s", ruling_text(ruling, "side"), placed ? " before " : "",
                           place, ruling_text(ruling, "text"));
}

gboolean
read_prose(const RulingWords *words, json_t *args, GError **error)
{
    g_autoptr(Tokens) head = read_head(words, args, error);
    if (head == NULL)
        return FALSE;
    if (!is_number(head->first, head->end))
        return words_refuse(words, error);
    return json_object_set_new(args, "line", json_integer(head->first->number)) == 0;
}

char *
describe_prose(G_GNUC_UNUSED const RulingWords *words, const Ruling *ruling)
{
    return g_strdup_printf("%d: %s", (int)json_integer_value(json_object_get(ruling->args, "line")),
                           ruling_text(ruling, "text"));
}

gboolean
is_queue_move(const Token *at, const Token *end)
{
    at = span_skip(at, end, ORDER_WORDS);
    return at < end && token_is_count(at) &&
           span_match(at + 1, end, "before|after|" FIRST "|" LAST) > 0;
}

gboolean
read_move(const RulingWords *words, json_t *args, GError **error)
{
    const Token *end = words->end;
    const Token *cue = span_skip(words->at, end, ORDER_WORDS) + 1;
    if (!read_order(words, words->at, cue, args, "order", error))
        return FALSE;
    if (span_match(cue, end, FIRST) == end - cue)
        put_order(words, 1, args, "before");
    else if (span_match(cue, end, LAST) == end - cue)
        put_order(words, (int)words->queue->len, args, "after");
    else if (!read_order(words, cue + 1, end, args, token_is(cue, "after") ? "after" : "before",
                         error))
        return FALSE;
    const json_t *order = json_object_get(args, "order");
    return !(json_equal(order, json_object_get(args, "before")) ||
             json_equal(order, json_object_get(args, "after"))) ||
           refuse(error, "That would leave the order where it is.");
}

char *
describe_move(const RulingWords *words, const Ruling *ruling)
{
    const char *key = json_object_get(ruling->args, "after") != NULL ? "after" : "before";
    g_autofree char *place = describe_order(words, ruling, "order");
    g_autofree char *other = describe_order(words, ruling, key);
    return g_strdup_printf("%s %s %s", place, key, other);
}
