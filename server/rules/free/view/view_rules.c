#include "rules/free/view/view_rules.h"

#include "common/error.h"
#include "engine/ruling.h"
#include "engine/value.h"
#include "rules/free/combat.h"
#include "rules/free/vocabulary.h"

static gboolean
check_target(const View *view, const GPtrArray *units, Hex hex, GError **error)
{
    gboolean armed = units->len == 0;
    EACH (const Entity, unit, units)
        armed = armed || house_type(unit)->attack > 0;
    if (!armed)
        return refuse(error, "Such troops cannot attack. Write \"march to\" to move them.");
    EACH (const Entity, other, board_at(view->board, hex)) {
        if (other->kind == ENTITY_CONTACT && picture_shows(picture_of(view), other) &&
            sides_are_friends(other->owner, view->side))
            return refuse(error, "Those are your allies, the %s. Write \"march to\" to join them.",
                          other->owner->name);
    }
    return TRUE;
}

gboolean
house_check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order,
            GError **error)
{
    const Board *board = view->board;
    if (order->verb != &house_verbs[DO_MARCH] && order->verb != &house_verbs[DO_ATTACK])
        return TRUE;
    Hex goal = order_hex(order, board->grid, "to");
    g_autoptr(GArray) stops = order_hexes(order, board->grid, "via");
    g_array_append_val(stops, goal);
    for (guint i = 0; i < stops->len; i++) {
        Hex hex = g_array_index(stops, Hex, i);
        if (map_terrain(board->map, hex) == TERRAIN_SEA)
            return refuse(error, "%s is in the sea. Name a place or hex on land.",
                          hex_name(board->grid, hex).text);
    }
    g_autoptr(GPtrArray) units = board_units_under(board_find(board, order->subject));
    return order->verb == &house_verbs[DO_MARCH] || check_target(view, units, goal, error);
}

/* Plays the order's marches on `board`, a copy of the side's. Adds those that end up placed to
 * attack `target` to attackers, and the outcome to events unless that is NULL. */
static void
rehearse(Picture board, const GPtrArray *queue, const Order *order, GArray *attackers, Hex target,
         GPtrArray *events)
{
    const Grid *grid = board.board->grid;
    g_autoptr(GPtrArray) troops = march_troops(board.board, queue, order);
    if (troops->len == 0 && events != NULL)
        events_add(events, &house_events[NEWS_OVERTAKEN], order->side, NULL);
    EACH (Entity, unit, order->verb != &house_verbs[DO_HOLD] ? troops : NULL) {
        g_auto(March) march = march_plan(board, board, unit, order);
        board_move(unit, march.end);
        if (events != NULL && march.path != NULL)
            house_news(events, 0, NEWS_WILL_MARCH, unit, march_args(&march, order, grid));
        else if (events != NULL)
            house_news(events, 0, NEWS_NO_WAY, unit,
                       json_pack("{s:s}", "to", order_text(order, "to")));
        if (order->verb == &house_verbs[DO_ATTACK] && order_hex(order, grid, "to") == target &&
            house_type(unit)->attack > 0 && march_can_strike(unit, unit->hex, target))
            g_array_append_val(attackers, ((Assailant){unit, unit->hex}));
    }
}

/* Only the orders for the same hex are rehearsed with it: they are those that crowd it or help. */
static void
foresee(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *marches,
        GPtrArray *events)
{
    g_autoptr(Board) board = board_copy(view->board);
    Picture picture = {board, view->calendar.played};
    Hex target = order_hex(order, board->grid, "to");
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    EACH (Order, other, queue) {
        if (!order_same(other, order))
            g_ptr_array_add(all, other);
    }
    g_ptr_array_add(all, (gpointer)order);
    g_autoptr(GArray) attackers = g_array_new(FALSE, FALSE, sizeof(Assailant));
    EACH (const Order, other, all) {
        if (other->verb->slot != NULL && order_hex(other, board->grid, "to") == target)
            rehearse(picture, all, other, attackers, target, other == order ? marches : NULL);
    }
    if (order->verb != &house_verbs[DO_ATTACK] || attackers->len == 0 ||
        picture_enemy(picture, target, view->side) == NULL)
        return;
    const House *house = house_of(board);
    int odds = combat_odds(picture, attackers, target);
    g_autofree char *words = combat_describe_odds(odds);
    events_add(events, &house_events[NEWS_WILL_FIGHT], order->side,
               json_pack("{s:o, s:s, s:i, s:i, s:b}", "hex", hex_to_json(board->grid, target),
                         "odds", words, "win", combat_chance(house, odds, VERDICT_ATTACKER), "lose",
                         combat_chance(house, odds, VERDICT_DEFENDER), "umpire",
                         house->umpire_fights));
}

void
house_forecast(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    if (order->verb->role == VERB_CATCH_ALL)
        events_add(events, &house_events[NEWS_WILL_ASK], order->side, NULL);
    else if (order->verb->role == VERB_COURIER)
        events_add(events, &house_events[NEWS_WILL_RIDE], order->side,
                   json_pack("{s:i}", "speed", house_of(view->board)->courier_speed));
    else
        foresee(view, queue, order, events, events);
}

gboolean
house_odds(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    if (order->verb != &house_verbs[DO_ATTACK])
        return FALSE;
    foresee(view, queue, order, NULL, events);
    return TRUE;
}

/* The nearest place that is not where the unit is and, if `foreign`, that no friend holds. */
static const Entity *
nearest_place(const Entity *unit, gboolean foreign)
{
    const Grid *grid = unit->board->grid;
    const Entity *best = NULL;
    EACH (const Entity, place, board_all(unit->board, ENTITY_PLACE)) {
        if (place->hex == unit->hex ||
            (foreign && (place->owner == NULL || sides_are_friends(place->owner, unit->owner))))
            continue;
        if (best == NULL ||
            hex_distance(grid, unit->hex, place->hex) < hex_distance(grid, unit->hex, best->hex))
            best = place;
    }
    return best;
}

void
house_examples(const View *view, const GPtrArray *command, GString *text)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    EACH (Entity, unit, board_all(view->board, ENTITY_UNIT)) {
        gboolean his = command == NULL || command->len == 0;
        EACH (const Entity, superior, command)
            his = his || entity_is_under(unit, superior);
        if (his && unit->presence == PRESENCE_ACTIVE && unit->hex != HEX_NONE &&
            house_type(unit)->attack > 0)
            g_ptr_array_add(units, unit);
    }
    static const char *const verbs[] = {"march to ", "attack ", "hold", "send out foragers"};
    for (guint i = 0; i < G_N_ELEMENTS(verbs) && units->len > 0; i++) {
        const Entity *unit = units->pdata[i % units->len];
        const Entity *place = i < 2 ? nearest_place(unit, i == 1) : NULL;
        g_autofree char *name = entity_full_name(unit);
        if (i >= 2 || place != NULL)
            g_string_append_printf(text, "%s %s%s\n", name, verbs[i],
                                   place != NULL ? place->name : "");
    }
}
