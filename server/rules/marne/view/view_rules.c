/* Checks, forecasts, odds and examples, from what one side knows. */
#include "common/error.h"
#include "rules/marne/combat.h"
#include "rules/marne/view/staff.h"

static gboolean
check_deploy(const View *view, const Entity *unit, Hex hex, GError **error)
{
    gboolean setting_up = view->calendar.played == 0 && !entity_get(unit, UNIT_GARRISON);
    if (!marne_in_camp(view->board, unit->hex) ||
        (unit->presence != PRESENCE_WAITING && !setting_up))
        return refuse(error, "Only a unit that starts or arrives in the Entrenched Camp chooses "
                             "its hex, and only beforehand. Write \"move\" instead.");
    return marne_in_camp(view->board, hex) ||
           refuse(error,
                  "That is outside the Entrenched Camp. Name the capital or a hex beside it.");
}

static gboolean
check_one_unit(const View *view, const Order *order, const Entity *unit, GError **error)
{
    MarneVerb verb = marne_verb(order);
    if (unit->kind != ENTITY_UNIT)
        return refuse(error, "That order is for one unit. Name it instead of %s.", unit->name);
    if (verb == DO_DEPLOY)
        return check_deploy(view, unit, order_hex(order, view->board->grid, "to"), error);
    if (marne_is(unit, ARM_HEADQUARTERS))
        return refuse(error,
                      "A headquarters cannot do that. Give the order to infantry or cavalry.");
    if (verb == DO_COMBINE)
        return marne_in_box(unit, BOX_DIVIDED) ||
               refuse(error,
                      "%s is not a divided corps. Name the corps that its divisions came from.",
                      unit->name);
    if (verb == DO_DIVIDE && entity_get(unit, UNIT_SIZE) != SIZE_CORPS)
        return refuse(error, "Only a corps can divide.");
    return unit->box == NULL ||
           refuse(error, "%s is %s, and so not on the map.", unit->name, unit->box);
}

static gboolean
check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order, GError **error)
{
    const Entity *subject = board_find(view->board, order->subject);
    MarneVerb verb = marne_verb(order);
    if (verb >= DO_PONTOON && verb <= DO_DEPLOY)
        return check_one_unit(view, order, subject, error);
    if (verb == DO_MOVE && order_flag(order, "forced") &&
        entity_get(board_game(view->board), GAME_WEATHER) == SKY_RAIN)
        return refuse(error, "Nobody can force a march in rain. Write the move without it.");
    if (subject->kind != ENTITY_UNIT)
        return TRUE;
    if (verb <= DO_ATTACK && marne_in_box(subject, BOX_BROKEN))
        return refuse(error, "%s is broken. It can rally at the end of a day.", subject->name);
    if (verb == DO_ATTACK && marne_is(subject, ARM_HEADQUARTERS))
        return refuse(error, "A headquarters cannot attack. Move it into an attacker's hex, where "
                             "it adds to the attack.");
    if ((verb == DO_EVADE || verb == DO_SCREEN) && !marne_is(subject, ARM_CAVALRY))
        return refuse(error, "Only cavalry reacts. Write \"defend\" for other units.");
    if (verb == DO_REDUCE && entity_get(subject, UNIT_FACTOR) < 4)
        return refuse(error, "Only a corps with a combat factor of 4 or more leaves any division. "
                             "Write \"rally\" instead.");
    return TRUE;
}

static json_t *
chances(const Assault *assault, const Balance *balance, const MarneTables *tables)
{
    enum {
        THROWS = FACES * FACES * FACES
    };
    int differential = marne_differential(assault, balance);
    int ways[RESULTS] = {0};
    for (int i = 0; i < THROWS; i++) {
        int guns = marne_bombardment(tables, i % FACES + 1, i / FACES % FACES + 1);
        ways[marne_result(tables, differential,
                          i / FACES / FACES + 1 + guns + balance->modifier)]++;
    }
    const struct {
        const char *name;
        int ways;
    } shares[] = {{"win", ways[RESULT_DR1] + ways[RESULT_DR2] + ways[RESULT_DB]},
                  {"rout", ways[RESULT_DB]},
                  {"draw", ways[RESULT_NR]},
                  {"lose", ways[RESULT_AR1] + ways[RESULT_AR2] + ways[RESULT_AB]},
                  {"ruin", ways[RESULT_AB]}};
    json_t *args = json_pack("{s:i, s:i, s:b}", "attack", balance->defence + differential,
                             "defence", balance->defence, "guessed", balance->guessed);
    for (gsize i = 0; i < G_N_ELEMENTS(shares); i++)
        json_object_set_new(args, shares[i].name,
                            json_integer((100 * shares[i].ways + THROWS / 2) / THROWS));
    return args;
}

static void
foresee_attack(MarnePhase *phase, const Order *order)
{
    g_auto(Assault) assault = marne_assault(phase, order_hex(order, phase->board->grid, "to"));
    gboolean joins = FALSE;
    EACH (const Entity, unit, assault.units)
        joins |= marne_order_for(phase->orders, unit, DO_ATTACK) == order;
    Balance balance;
    const char *why = marne_weigh(&assault, NULL, &balance);
    phase->cause = order;
    if (!joins || why != NULL) {
        marne_lapse(phase, joins ? why : OUT_OF_REACH);
        return;
    }
    marne_tell(phase, TOLD_WILL_FIGHT, assault.units, assault.hex,
               balance.overrun ? json_pack("{s:b}", "overrun", TRUE)
                               : chances(&assault, &balance, marne_tables(phase->board)));
    if (order_flag(order, "reserves") && !balance.overrun)
        marne_spend(phase, phase->side);
}

/* Plays the side's movement on a copy of its beliefs, and keeps what this order led to. */
static void
forecast(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    g_autoptr(Board) board = board_copy(view->board);
    g_autoptr(GPtrArray) orders = g_ptr_array_new();
    EACH (Order, other, queue) {
        if (other != order && !order_replaces(order, other))
            g_ptr_array_add(orders, other);
    }
    g_ptr_array_add(orders, (gpointer)order);
    g_autoptr(GPtrArray) played = events_new();
    g_auto(MarnePhase) phase =
        marne_phase(board_find(board, order->side), view->calendar.played + 1, orders, played);
    phase.watched = order;
    marne_movement(&phase);
    if (marne_verb(order) == DO_ATTACK)
        foresee_attack(&phase, order);
    EACH (const Event, event, played) {
        MarneEvent told = (MarneEvent)(event->type - marne_events);
        told = told == TOLD_MOVED ? TOLD_WILL_MOVE : told == TOLD_LAPSED ? TOLD_WILL_LAPSE : told;
        if (told >= TOLD_WILL_MOVE)
            events_add(events, &marne_events[told], order->side, json_incref(event->args));
    }
    if (phase.watched_points > 0)
        events_add(events, &marne_events[TOLD_WILL_SPEND], order->side,
                   json_pack("{s:i, s:i}", "points", phase.watched_points, "left",
                             entity_get(phase.side, SIDE_POINTS)));
}

static gboolean
odds(const View *view, const GPtrArray *queue, const Order *order, GPtrArray *events)
{
    if (marne_verb(order) != DO_ATTACK)
        return FALSE;
    forecast(view, queue, order, events);
    return TRUE;
}

static Hex
nearest_contact(const Entity *unit)
{
    const Grid *grid = unit->board->grid;
    Hex best = HEX_NONE;
    for (EntityKind kind = ENTITY_CONTACT; best == HEX_NONE && kind >= ENTITY_PLACE; kind--) {
        EACH (const Entity, other, board_all(unit->board, kind)) {
            if (marne_on_map(other) && other->hex != unit->hex &&
                (best == HEX_NONE ||
                 hex_distance(grid, unit->hex, other->hex) < hex_distance(grid, unit->hex, best)))
                best = other->hex;
        }
    }
    return best != HEX_NONE ? best : unit->hex;
}

static void
examples(const View *view, const GPtrArray *command, GString *text)
{
    const Entity *troops = NULL, *cavalry = NULL;
    EACH (const Entity, force, command) {
        g_autoptr(GPtrArray) units = board_units_under(force);
        EACH (const Entity, unit, units) {
            if (marne_on_map(unit) && troops == NULL && !marne_is(unit, ARM_HEADQUARTERS))
                troops = unit;
            if (marne_on_map(unit) && cavalry == NULL && marne_is(unit, ARM_CAVALRY))
                cavalry = unit;
        }
    }
    if (troops != NULL) {
        g_autofree char *name = entity_full_name(troops);
        HexName hex = hex_name(view->board->grid, nearest_contact(troops));
        g_string_append_printf(text, "%s move to %s\n%s attack %s using reserves needing 1\n", name,
                               hex.text, name, hex.text);
        g_string_append_printf(text, "%s build a pontoon\n%s defend using reserves keeping 1\n",
                               name, name);
    }
    if (cavalry != NULL) {
        g_autofree char *name = entity_full_name(cavalry);
        g_string_append_printf(text, "%s screen\n", name);
    }
}

const ViewRules marne_view_rules = {
    .check = check, .forecast = forecast, .staff = marne_staff, .examples = examples, .odds = odds};
