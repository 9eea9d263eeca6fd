#include "rules/marlborough/view/view_rules.h"

#include "common/error.h"
#include "engine/value.h"
#include "rules/marlborough/combat.h"
#include "rules/marlborough/permits.h"

gboolean
marl_check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order,
           GError **error)
{
    const char *why =
        marl_refusal(board_find(view->board, order->subject), order, view->calendar.played + 1);
    return why == NULL || refuse(error, "%s", why);
}

/* The force as it will be once the queue's other orders have joined and parted its units. */
static GPtrArray *
planned_force(Entity *unit, const GPtrArray *queue)
{
    GPtrArray *force = marl_force(unit);
    EACH (const Order, other, queue) {
        Entity *subject = board_find(unit->board, other->subject);
        if (!marl_in_play(subject) || subject == unit || marl_verb(other) > ML_DO_REPAIR)
            continue;
        g_ptr_array_remove(force, subject);
        if (marl_verb(other) == ML_DO_JOIN && order_entity(other, unit->board, "force") == unit)
            g_ptr_array_add(force, subject);
    }
    return force;
}

/* The SP that the queue's detachments and garrisons will have taken from the force. */
static int
left_behind(const Board *board, GPtrArray *force, const GPtrArray *queue)
{
    int sp = 0;
    EACH (const Order, other, queue) {
        if ((marl_verb(other) == ML_DO_DETACH || marl_verb(other) == ML_DO_GARRISON) &&
            g_ptr_array_find(force, board_find(board, other->subject), NULL))
            sp += order_number(other, "sp", 0);
    }
    return sp;
}

static void
add_odds(const Entity *side, GPtrArray *force, const GPtrArray *queue, Hex from, Hex hex,
         GPtrArray *events)
{
    MarlBattle battle = marl_battle(force, from, hex);
    battle.sp[0] = MAX(battle.sp[0] - left_behind(side->board, force, queue), 1);
    int routs[2] = {0};
    int harm[2] = {0};
    for (int dice = 0; dice < 36; dice++) {
        MarlResult result =
            marl_result(marl_tables(side->board), &battle, dice / 6 + 1, dice % 6 + 1);
        for (int i = 0; i < 2; i++) {
            routs[i] += result.routed == i;
            harm[i] += MIN(result.harm[i], 100 * battle.sp[i]);
        }
    }
    json_t *args = marl_battle_args(side->board, &battle, hex);
    json_object_update_new(
        args, json_pack("{s:i, s:i, s:i, s:i}", "wins", (routs[1] * 100 + 18) / 36, "loses",
                        (routs[0] * 100 + 18) / 36, "attacker_loss", marl_round(harm[0] / 36),
                        "defender_loss", marl_round(harm[1] / 36)));
    events_add(events, &marl_events[ML_TELL_WILL_FIGHT], side->id, args);
}

static void
add_siege(const Entity *unit, Hex hex, gboolean begins, GPtrArray *events)
{
    const Entity *place = marl_fortress(marl_enemy(unit->owner), hex);
    if (place == NULL)
        return;
    /* With the besieger in place, the fortress no longer blocks supply. */
    g_autoptr(Board) board = board_copy(unit->board);
    Entity *besieger = board_find(board, unit->id);
    board_move(besieger, hex);
    g_autoptr(GArray) depots = marl_depots(besieger->owner);
    g_autoptr(Reach) supply = marl_supply(besieger->owner, depots);
    gboolean unsupplied = reach_cost(supply, hex) == PATH_BLOCKED;
    json_t *args = marl_args(unit, hex);
    json_object_update_new(args,
                           json_pack("{s:i, s:b, s:b}", "points", marl_siege_total(place), "begins",
                                     begins && !unsupplied, "unsupplied", unsupplied));
    events_add(events, &marl_events[ML_TELL_WILL_BESIEGE], unit->owner->id, args);
}

static void
add_march(const GPtrArray *force, const GArray *trail, Hex to, gboolean barred, GPtrArray *events)
{
    const Entity *unit = force->pdata[0];
    int ways = 0;
    for (int dice = 0; dice < 36; dice++)
        ways += dice / 6 + dice % 6 + 2 <= marl_activation(force);
    Hex end = g_array_index(trail, Hex, trail->len - 1);
    json_t *args = marl_args(unit, end);
    json_object_update_new(args, json_pack("{s:o, s:i, s:b}", "path",
                                           hexes_to_json(unit->board->grid, trail), "chance",
                                           (ways * 100 + 18) / 36, "barred", barred));
    if (end != to)
        json_object_set_new(args, "to", hex_to_json(unit->board->grid, to));
    events_add(events, &marl_events[ML_TELL_WILL_MARCH], unit->owner->id, args);
}

void
marl_forecast(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    Entity *unit = board_find(view->board, order->subject);
    if (marl_verb(order) > ML_DO_BESIEGE || !marl_in_play(unit))
        return;
    Hex to = order_hex(order, view->board->grid, "to");
    g_autoptr(GArray) way = marl_route(
        unit, order, (guint)json_integer_value(json_object_get(order->progress, "passed")));
    if (way == NULL) {
        events_add(events, &marl_events[ML_TELL_NO_WAY], order->side, marl_args(unit, to));
        return;
    }
    g_autoptr(GPtrArray) force = planned_force(unit, queue);
    int mp = marl_allowance(force, view->calendar.played + 1);
    guint steps = 0;
    Hex barred = HEX_NONE;
    for (; steps + 1 < way->len; steps++) {
        Hex next = g_array_index(way, Hex, steps + 1);
        int cost = marl_step(unit->owner, g_array_index(way, Hex, steps), next);
        if (cost > mp)
            break;
        mp -= cost;
        if (marl_is_barred(unit->owner, next)) {
            barred = next;
            break;
        }
    }
    Hex end = g_array_index(way, Hex, steps);
    if (way->len > 1) {
        g_array_set_size(way, steps + 1);
        add_march(force, way, to, barred != HEX_NONE, events);
    }
    if (marl_verb(order) == ML_DO_BESIEGE)
        add_siege(unit, to, end == to && mp >= marl_tables(view->board)->siege_mp, events);
    else if (marl_verb(order) == ML_DO_ATTACK && barred != HEX_NONE && mp > 0)
        add_odds(unit->owner, force, queue, end, barred, events);
    else if (marl_verb(order) == ML_DO_ATTACK)
        events_add(events, &marl_events[ML_TELL_NO_FIGHT], order->side, marl_args(unit, to));
}

gboolean
marl_odds(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    if (marl_verb(order) != ML_DO_ATTACK)
        return FALSE;
    marl_forecast(view, queue, order, events);
    return TRUE;
}
