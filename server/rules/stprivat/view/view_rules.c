/* What a general is told about an order before it runs. */
#include "common/error.h"
#include "rules/stprivat/combat.h"
#include "rules/stprivat/march.h"
#include "rules/stprivat/view/staff.h"

static gboolean
check_diversion(const View *view, int time, GError **error)
{
    const PrivatTables *tables = privat_tables(view->board);
    int now =
        privat_phase_time(view->board, privat_first_phase(view->board, view->calendar.played + 1));
    int planned = entity_get(view->side, SIDE_DIVERSION);
    if (planned == 0)
        return refuse(error, "You have no brigade off the table to make a diversion.");
    if (planned < now || (planned == now && view->calendar.played > 0 && !tables->alternate))
        return refuse(error, "The diversion has already begun.");
    if (time < now || privat_later(time, 0) != time)
        return refuse(error, "Give an hour or half hour still to come, such as %d.",
                      privat_later(now, 1));
    return tables->what_if || time == tables->earliest_diversion || time == tables->diversion ||
           refuse(error, "The diversion must start at %d or %d.", tables->earliest_diversion,
                  tables->diversion);
}

static gboolean
check_choice(const View *view, const Order *order, GError **error)
{
    const PrivatTables *tables = privat_tables(view->board);
    if (privat_says(order, DO_DIVERSION))
        return check_diversion(view, order_number(order, "time", 0), error);
    if (privat_says(order, DO_COMMIT))
        return (view->calendar.played == 0 && entity_get(view->side, SIDE_DIVERSION) > 0) ||
               refuse(error, "Only Prussia can commit the 3rd Guards Brigade, and only in the "
                             "first turn of a northern game.");
    return (tables->what_if && privat_is_french(view->side) &&
            view->calendar.played <= tables->alternate) ||
           refuse(error, "Only France can call its reserves early, and only in its first turn of "
                         "the what-if.");
}

/* Why this unit cannot obey, or NULL. */
static const char *
objection(const Entity *unit, const Order *order)
{
    if (privat_says(order, DO_CHARGE) && !privat_is_troops(unit))
        return "Only infantry and cavalry charge. Write \"move to\" instead.";
    if (privat_says(order, DO_FORM) && !privat_is_troops(unit))
        return "Only infantry and cavalry change formation. Guns limber by themselves.";
    if (privat_says(order, DO_LIE) && !privat_is(unit, ARM_INFANTRY))
        return "Only infantry can lie down.";
    if (privat_says(order, DO_FIRE) && !privat_is(unit, ARM_INFANTRY) &&
        !privat_is(unit, ARM_ARTILLERY))
        return "Only infantry and guns fire.";
    if (privat_says(order, DO_EXIT) && entity_get(unit, UNIT_GROUP) != GROUP_PARTY)
        return "Only the Saxon advance party may leave the field.";
    if (privat_says(order, DO_ENTRENCH) && !entity_get(unit, UNIT_TRENCH))
        return "It has no entrenchment to claim. Infantry can \"lie down\" instead.";
    if (privat_says(order, DO_ENTER) &&
        (unit->presence != PRESENCE_WAITING ||
         !privat_in_squares(entity_text(unit, UNIT_ENTRY),
                            order_hex(order, unit->board->grid, "to"))))
        return "Only a unit still to come can enter, and only in the squares that your report "
               "gives for it.";
    return NULL;
}

static gboolean
check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order, GError **error)
{
    if (order->subject == NULL)
        return check_choice(view, order, error);
    const char *why = "None of it is on the field, or coming to it.";
    g_autoptr(GPtrArray) units = privat_addressed(view->board, order);
    EACH (const Entity, unit, units) {
        why = objection(unit, order);
        if (why == NULL)
            return TRUE;
    }
    return refuse(error, "%s", why);
}

/* Plays an order's moves on a copy of the View's Board, and tells of them. */
static void
rehearse(Board *board, const Order *order, GPtrArray *events)
{
    g_autoptr(GPtrArray) units = privat_addressed(board, order);
    EACH (Entity, unit, units) {
        if (!privat_on_table(unit))
            continue;
        int needs = privat_tables(board)->tabletop ? 1 : privat_needs(unit);
        g_autoptr(GArray) path = privat_route(unit, privat_march_for(unit, order));
        privat_walk(unit, path);
        events_add(
            events, &privat_events[TOLD_WILL_MOVE], order->side,
            privat_with(privat_unit_args(unit, unit->hex),
                        json_pack("{s:o, s:o*}", "path", hexes_to_json(board->grid, path), "needs",
                                  needs > 1 && path->len > 1 ? json_integer(needs) : NULL)));
    }
}

/* The Board once the queue's changes of formation are made. */
static Board *
formed(const View *view, const GPtrArray *queue)
{
    Board *board = board_copy(view->board);
    EACH (const Order, other, queue) {
        g_autoptr(GPtrArray) units =
            privat_says(other, DO_FORM) ? privat_addressed(board, other) : NULL;
        EACH (Entity, unit, units) {
            if (privat_is_troops(unit))
                entity_set(unit, UNIT_FORM,
                           g_str_equal(order_text(other, "how"), "column") ? FORM_COLUMN
                                                                           : FORM_LINE);
        }
    }
    return board;
}

/* Moves the order's troops, and adds to `near` those that reach the goal and to `all` every one. */
static void
muster(Board *board, const Order *order, GPtrArray *near, GPtrArray *all)
{
    g_autoptr(GPtrArray) units = privat_addressed(board, order);
    EACH (Entity, unit, units) {
        if (!privat_on_table(unit) || !privat_is_troops(unit) || g_ptr_array_find(all, unit, NULL))
            continue;
        March march = privat_march_for(unit, order);
        g_autoptr(GArray) path = privat_route(unit, march);
        privat_walk(unit, path);
        g_ptr_array_add(all, unit);
        if (privat_inches(board, unit->hex, march.goal) <= HEX_INCHES)
            g_ptr_array_add(near, unit);
    }
}

static gboolean
odds(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    if (!privat_says(order, DO_CHARGE))
        return FALSE;
    g_autoptr(Board) board = formed(view, queue);
    Hex goal = order_hex(order, board->grid, "to");
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    EACH (const Order, other, queue) {
        if (privat_says(other, DO_CHARGE) && order_hex(other, board->grid, "to") == goal)
            muster(board, other, near, all);
    }
    muster(board, order, near, all);
    const Entity *defender = privat_enemy_at(board_find(board, order->side), goal);
    if (defender == NULL || all->len == 0)
        return TRUE;
    const GPtrArray *attackers = near->len > 0 ? near : all;
    int attack = privat_attack(attackers, defender),
        defence = privat_defence(defender, ((const Entity *)attackers->pdata[0])->hex);
    events_add(events, &privat_events[TOLD_ODDS], order->side,
               privat_with(privat_args(attackers, goal),
                           json_pack("{s:i, s:i, s:i, s:b}", "attack", attack, "defence", defence,
                                     "chance", privat_chance(attack, defence), "distant",
                                     near->len == 0)));
    return TRUE;
}

static void
forecast_fire(const View *view, const Order *order, GPtrArray *events)
{
    Hex to = order_hex(order, view->board->grid, "to");
    const Entity *target = privat_enemy_at(view->side, to);
    g_autoptr(GPtrArray) units = privat_addressed(view->board, order);
    int sum = 0;
    EACH (const Entity, unit, units) {
        int fire = privat_on_table(unit) ? privat_fire(unit, to) : 0;
        sum += target != NULL ? privat_fire_effect(fire, unit->hex, target) : fire;
    }
    events_add(events, &privat_events[TOLD_WILL_FIRE], order->side,
               privat_with(privat_unit_args(board_find(view->board, order->subject), HEX_NONE),
                           json_pack("{s:o, s:i}", "to", hex_to_json(view->board->grid, to),
                                     "points", sum / POINT)));
}

static void
forecast(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    if (privat_says(order, DO_FIRE))
        forecast_fire(view, order, events);
    if (!privat_says(order, DO_MOVE) && !privat_says(order, DO_CHARGE))
        return;
    g_autoptr(Board) board = formed(view, queue);
    int phase = privat_first_phase(board, view->calendar.played + 1) +
                (!privat_tables(board)->alternate && privat_is_french(view->side));
    if (order_number(order, "time", 0) <= privat_phase_time(board, phase))
        rehearse(board, order, events);
    odds(view, queue, order, events);
}

const ViewRules privat_view_rules = {.check = check,
                                     .forecast = forecast,
                                     .staff = privat_staff,
                                     .examples = privat_examples,
                                     .odds = odds};
