/* A turn's orders, one by one; see rules/free/world/steps.h. */
#include "engine/turn.h"
#include "engine/value.h"
#include "rules/free/march.h"
#include "rules/free/vocabulary.h"
#include "rules/free/world/steps.h"

void
house_tell(Turn *turn, guint since, int type, const Entity *unit, json_t *args)
{
    house_news(turn->world->events, since, type, unit, args)->order =
        turn->cause != NULL ? turn->cause->id : 0;
}

void
house_take(Turn *turn, const Entity *unit, Hex hex)
{
    Entity *place = board_place_at(turn->board, hex);
    if (place == NULL || house_type(unit)->attack == 0 ||
        (place->owner != NULL && sides_are_friends(place->owner, unit->owner)))
        return;
    if (place->owner != NULL || entity_get(place, HAS_OBJECTIVE) > 0)
        house_tell(turn, G_MAXUINT, NEWS_TOOK, unit,
                   json_pack("{s:o}", "hex", hex_to_json(turn->board->grid, hex)));
    place->owner = unit->owner;
}

static void
make_march(Turn *turn, guint since, Entity *unit, const March *march)
{
    const Grid *grid = turn->board->grid;
    json_t *args = march_args(march, turn->cause, grid);
    if (march->path->len > 1) {
        json_object_set_new(args, "path", hexes_to_json(grid, march->path));
        entity_set(unit, HAS_BUSY, TRUE);
        board_move(unit, march->end);
    }
    house_tell(turn, since, NEWS_MARCHED, unit, args);
    for (guint i = 1; i < march->path->len; i++)
        house_take(turn, unit, g_array_index(march->path, Hex, i));
}

/* The side's troops choose their way by `known`: its View as the turn began. */
static void
move_troops(Turn *turn, const View *known, const GPtrArray *troops, GArray *attacks)
{
    const Order *order = turn->cause;
    Hex goal = order_hex(order, turn->board->grid, "to");
    guint since = turn->world->events->len;
    json_auto_t *underway = json_object();
    Picture planned = {known->board, turn->number - 1};
    EACH (Entity, unit, troops) {
        g_auto(March) march = march_plan(planned, (Picture){turn->board, 0}, unit, order);
        if (march.path == NULL) {
            house_tell(turn, since, NEWS_NO_ROUTE, unit,
                       json_pack("{s:s}", "to", order_text(order, "to")));
            continue;
        }
        gboolean strikes = order->verb == &house_verbs[DO_ATTACK] && march.arrived &&
                           house_type(unit)->attack > 0 &&
                           picture_enemy((Picture){turn->board, 0}, goal, unit->owner) != NULL;
        if (!strikes || march.path->len > 1)
            make_march(turn, since, unit, &march);
        /* A side knows where its own troops have gone since, and makes way for them. */
        board_move(board_find(known->board, unit->id), unit->hex);
        if (strikes)
            g_array_append_val(attacks, ((Attack){order, unit, unit->hex}));
        if (!march.arrived)
            json_object_set_new(underway, unit->id, json_integer(march.stage));
    }
    if (json_object_size(underway) > 0)
        turn_carry(turn, order, json_incref(underway));
}

static void
tell_of_order(Turn *turn, int type, const char *answer)
{
    const Order *order = turn->cause;
    g_autofree char *text = order_describe(order, turn->board);
    event_about(turn_tell(turn, type, board_find(turn->board, order->side),
                          json_pack("{s:s, s:s*}", "order", text, "answer", answer)),
                order->subject);
}

static void
ask_umpire(Turn *turn)
{
    const Order *order = turn->cause;
    g_autofree char *text = order_describe(order, turn->board);
    g_autofree char *key = g_strdup_printf("order-%" G_GINT64_FORMAT, order->id);
    g_autofree char *question =
        g_strdup_printf("The rules do not know this order of the %s: \"%s\". What comes of it? The "
                        "side will read your answer.",
                        board_find(turn->board, order->side)->name, text);
    const char *answer = turn_ask(turn, key, question);
    if (answer != NULL)
        tell_of_order(turn, NEWS_UMPIRED, answer);
}

static void
run_order(Turn *turn, const View *known, GArray *attacks)
{
    const Order *order = turn->cause;
    if (order->verb->role == VERB_COURIER) {
        house_send_couriers(turn, order);
        return;
    }
    if (order->verb->role == VERB_CATCH_ALL) {
        ask_umpire(turn);
        return;
    }
    g_autoptr(GPtrArray) troops = march_troops(turn->board, turn->orders, order);
    guint since = turn->world->events->len;
    if (troops->len == 0 && order->progress == NULL) {
        tell_of_order(turn, NEWS_SUPERSEDED, NULL);
    } else if (order->verb == &house_verbs[DO_HOLD]) {
        EACH (const Entity, unit, troops)
            house_tell(turn, since, NEWS_HELD, unit, NULL);
    } else {
        move_troops(turn, known, troops, attacks);
    }
}

void
house_adjudicate(Turn *turn)
{
    g_autoptr(GHashTable) views =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)view_free);
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE))
        g_hash_table_insert(views, side->id, world_view(turn->world, side->id));
    g_autoptr(GArray) attacks = g_array_new(FALSE, FALSE, sizeof(Attack));
    EACH (const Order, order, turn->orders) {
        turn->cause = order;
        run_order(turn, g_hash_table_lookup(views, order->side), attacks);
        if (turn->question != NULL)
            return;
    }
    house_fight(turn, attacks);
}
