#include "rules/west1914/view/view_rules.h"

#include "common/error.h"
#include "engine/value.h"
#include "rules/west1914/combat.h"
#include "rules/west1914/march.h"

static gboolean
check_bombard(const View *view, const Order *order, const GPtrArray *units, GError **error)
{
    Hex hex = order_hex(order, view->board->grid, "to");
    Forts forts = west_forts_against(view->side, hex);
    int number = order_number(order, "fort", 0);
    g_autofree char *where = board_describe_hex(view->board, hex);
    if (forts.count == 0)
        return refuse(error,
                      "%s has no enemy forts, and guns bombard nothing else. Write \"attack\" to "
                      "fight troops.",
                      where);
    if (number > forts.count)
        return refuse(error, "The last fort at %s is number %d. Name one up to that, or none.",
                      where, forts.count);
    EACH (const Entity, unit, units) {
        for (int i = 0; i < forts.count; i++) {
            if ((number == 0 || number == i + 1) && west_needs(unit, forts.list[i]) < WEST_NEVER)
                return TRUE;
        }
    }
    return refuse(error, "These troops have no guns that can hurt such forts. Bring heavier ones, "
                         "or write \"attack\" to storm them.");
}

static gboolean
check_refill(const View *view, const Order *order, GError **error)
{
    const Entity *unit = board_find(view->board, order->subject);
    const Entity *donor = order_entity(order, view->board, "from");
    if (unit->kind != ENTITY_UNIT || entity_get(unit, W_TYPE) > GERMAN_R)
        return refuse(error, "Only a German A or R corps can be refilled. Name one.");
    if (donor == NULL || donor->kind != ENTITY_UNIT || entity_get(donor, W_TYPE) != GERMAN_LW)
        return refuse(error, "Only a Landwehr corps can give up a step. Name one after \"from\".");
    return west_steps(unit) < west_counter(unit)->steps ||
           refuse(error, "%s is at full strength. Name a reduced corps.", unit->name);
}

gboolean
west_check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order,
           GError **error)
{
    const Board *board = view->board;
    g_autoptr(GArray) stops = order_hexes(order, board->grid, "via");
    Hex goal = order_hex(order, board->grid, "to");
    if (goal != HEX_NONE)
        g_array_append_val(stops, goal);
    for (guint i = 0; i < stops->len; i++) {
        Hex hex = g_array_index(stops, Hex, i);
        if (map_terrain(board->map, hex) == TERRAIN_SEA)
            return refuse(error, "%s is in the sea. Name a place or hex on land.",
                          hex_name(board->grid, hex).text);
    }
    if (order_flag(order, "advancing") && order_flag(order, "staying"))
        return refuse(error, "Write \"advancing\" or \"staying\", not both.");
    if (west_is(order, ORDER_REFILL))
        return check_refill(view, order, error);
    g_autoptr(GPtrArray) units = board_units_under(board_find(board, order->subject));
    if (west_is(order, ORDER_BOMBARD))
        return check_bombard(view, order, units, error);
    gboolean allowed = !west_is(order, ORDER_EVADE);
    EACH (const Entity, unit, units)
        allowed = allowed || west_arm(unit) == WEST_HORSE;
    return allowed || refuse(error, "Only cavalry can evade. Write \"yield on\" to let infantry "
                                    "give ground after a battle.");
}

/* In steps, to one place: "1.4". */
static json_t *
average(int thirty_sixths)
{
    int tenths = (thirty_sixths * 10 + 18) / 36;
    return json_sprintf("%d.%d", tenths / 10, tenths % 10);
}

static void
add_chances(const GPtrArray *attackers, Hex hex, GPtrArray *events)
{
    const Entity *side = ((const Entity *)attackers->pdata[0])->owner;
    Assault assault = west_assess(attackers, hex);
    int own = 0, theirs = 0, retreats = 0;
    for (int row = 0; row < WEST_ROWS; row++) {
        int ways = 6 - ABS(row - 5);
        own += ways * assault.left->loss[row];
        theirs += ways * assault.right->loss[row];
        retreats += ways * (assault.right->retreat[row] > west_is_sheltered(&assault));
    }
    json_t *args = west_assault_args(&assault, side->board->grid, hex);
    json_object_update_new(
        args, json_pack("{s:b, s:b, s:o, s:o, s:i}", "guessed",
                        assault.anchor != NULL && assault.anchor->sighting.level < PERCEPTION_FULL,
                        "may_evade", assault.may_evade, "attacker_loss", average(own),
                        "defender_loss", average(theirs), "retreat", (retreats * 100 + 18) / 36));
    events_add(events, &west_events[TOLD_WILL_FIGHT], side->id, args);
}

static void
add_shot(const Entity *unit, const Order *order, GPtrArray *events)
{
    Hex hex = order_hex(order, unit->board->grid, "to");
    int aim = west_aim(unit, hex, order_number(order, "fort", 0), 0);
    if (aim >= 0) {
        Fort fort = west_forts_against(unit->owner, hex).list[aim];
        west_news(events, TOLD_WILL_BOMBARD, unit,
                  json_pack("{s:s, s:s, s:i}", "hex", order_text(order, "to"), "grade",
                            west_grade_names[fort.grade], "chance",
                            ((WEST_NEVER - west_needs(unit, fort)) * 100 + 3) / 6));
    } else if (west_is(order, ORDER_BOMBARD) && west_guns(unit) != GUNS_NONE) {
        west_news(events, TOLD_NO_SHOT, unit, json_pack("{s:s}", "hex", order_text(order, "to")));
    }
}

/* Makes an order's moves on the picture. Those placed to assault join `attackers`. Either list may
 * be NULL. */
static void
rehearse(Board *picture, const GPtrArray *all, const Order *order, GPtrArray *attackers,
         GPtrArray *events)
{
    g_autoptr(GPtrArray) troops = west_troops(picture, all, order);
    EACH (Entity, unit, troops) {
        g_auto(WestMarch) march = west_march_by(unit, unit, order);
        west_march_apply(unit, &march);
        if (attackers != NULL && march.strikes && west_can_assault(unit))
            g_ptr_array_add(attackers, unit);
        if (events == NULL)
            continue;
        if (march.path == NULL)
            west_news(events, TOLD_NO_WAY, unit, json_pack("{s:s}", "to", order_text(order, "to")));
        else
            west_news(events, TOLD_WILL_MOVE, unit, west_march_args(&march, order, picture->grid));
        if (march.strikes)
            add_shot(unit, order, events);
        else if (west_is(order, ORDER_ATTACK) &&
                 hex_distance(picture->grid, unit->hex, order_hex(order, picture->grid, "to")) ==
                     1 &&
                 march.halted)
            west_news(events, TOLD_WRONG_WAY, unit,
                      json_pack("{s:s}", "hex", order_text(order, "to")));
    }
}

/* Only moves that bear on the order are rehearsed with it: its troops', and those to its hex. */
void
west_forecast(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    Hex target = order_hex(order, view->board->grid, "to");
    if (target == HEX_NONE || west_is(order, ORDER_RALLY))
        return;
    g_autoptr(Board) picture = west_picture(view);
    const Entity *subject = board_find(picture, order->subject);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    EACH (Order, other, queue) {
        if (!order_replaces(order, other))
            g_ptr_array_add(all, other);
    }
    g_ptr_array_add(all, (gpointer)order);
    g_autoptr(GPtrArray) attackers = g_ptr_array_new();
    EACH (const Order, other, all) {
        const Entity *mover = board_find(picture, other->subject);
        gboolean there = order_hex(other, picture->grid, "to") == target;
        gboolean kin =
            mover != NULL && (entity_is_under(mover, subject) || entity_is_under(subject, mover));
        if ((west_is(other, ORDER_MOVE) || west_is(other, ORDER_ATTACK)) && (there || kin))
            rehearse(picture, all, other, there ? attackers : NULL, other == order ? events : NULL);
    }
    g_autoptr(GPtrArray) guns =
        west_is(order, ORDER_BOMBARD) ? west_troops(picture, all, order) : NULL;
    EACH (const Entity, unit, guns)
        add_shot(unit, order, events);
    if (west_is(order, ORDER_ATTACK) && attackers->len > 0)
        add_chances(attackers, target, events);
    else if (west_is(order, ORDER_ATTACK))
        events_add(events, &west_events[TOLD_NO_FIGHT], order->side,
                   json_pack("{s:s}", "hex", order_text(order, "to")));
}

gboolean
west_odds(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    if (!west_is(order, ORDER_ATTACK) && !west_is(order, ORDER_BOMBARD))
        return FALSE;
    west_forecast(view, queue, order, events);
    return TRUE;
}
