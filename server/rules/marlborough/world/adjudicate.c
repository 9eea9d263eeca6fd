/* A round of mail: the orders that need no dice, and then a half-month in the field, an interphase,
 * or a stretch of winter quarters. */
#include "rules/marlborough/targets.h"
#include "rules/marlborough/world/forms.h"
#include "rules/marlborough/world/solitaire.h"

typedef struct {
    Turn *turn;
    const OrderLoop *loop;
    MarlPhase phase;
    GPtrArray *field;  /* of Order: those that wait for the marches */
    GArray *magazines; /* of Hex: those opened or enlarged in this turn */
} Chores;

static gboolean
is_second_opening(Chores *chores, const Order *order)
{
    Hex at = order_hex(order, chores->turn->board->grid, "at");
    if (verb_of(order) != VERB_OPEN)
        return FALSE;
    if (hexes_have(chores->magazines, at))
        return TRUE;
    g_array_append_val(chores->magazines, at);
    return FALSE;
}

/* Field orders are set aside in the last phase of the chores, as the forces then stand. */
static gboolean
is_due(gpointer game, const Order *order)
{
    const Chores *chores = game;
    return MIN(marl_phase(order), MARL_PHASE_FORCES) == chores->phase;
}

static Outcome
run_chore(gpointer game, const Order *order, Entity *subject)
{
    Chores *chores = game;
    Turn *turn = chores->turn;
    if (marl_phase(order) == MARL_PHASE_FIELD) {
        if (order->troops != NULL || !marl_goes_along(turn->board, turn->orders, order))
            g_ptr_array_add(chores->field, order_copy(order));
        return OUTCOME_DEFERRED;
    }
    if (subject->presence == PRESENCE_GONE)
        return OUTCOME_FAILED(NULL);
    if (marl_phase(order) == MARL_PHASE_FORCES)
        marl_unveil(turn, subject);
    g_autoptr(GError) error = NULL;
    if (!marl_permits(turn->board, order, &error))
        return OUTCOME_FAILED(error->message);
    if (is_second_opening(chores, order))
        return OUTCOME_FAILED("A magazine rises only one grade in a turn.");
    json_t *words = order_words(turn);
    const Entity *formed = marl_perform(turn->board, order);
    emit_for_order(
        turn, EV_DONE,
        json_pack("{s:o, s:s*}", "order", words, "formed", formed != NULL ? formed->name : NULL));
    Hex to = order_hex(order, turn->board->grid, "to");
    if (formed != NULL && to != HEX_NONE)
        g_ptr_array_add(chores->field, marl_order(VERB_MARCH, formed, to, order));
    return OUTCOME_DONE;
}

static void
lapse(gpointer game, G_GNUC_UNUSED const Entity *subject, const char *why)
{
    marl_lapse(((const Chores *)game)->turn, why);
}

static void
run_chores(Chores *chores, MarlPhase phase)
{
    chores->phase = phase;
    order_loop_run(chores->loop, (Pass){run_chore, lapse, chores, .takes = is_due});
}

static void
run_changes(Chores *chores)
{
    run_chores(chores, MARL_PHASE_MAGAZINES);
    marl_part_forces(chores->turn->board, chores->turn->orders);
    run_chores(chores, MARL_PHASE_FORCES);
    marl_trace_both(chores->turn->board);
}

static void
run_interphase(Chores *chores)
{
    Turn *turn = chores->turn;
    g_autoptr(Board) before = board_copy(turn->board);
    const GPtrArray *sides = board_all(turn->board, ENTITY_SIDE);
    MarlUpkeep paid[2] = {0};
    run_chores(chores, MARL_PHASE_POLICY);
    EACH (Entity, side, sides)
        paid[marl_is_french(side)] = marl_pay_upkeep(side);
    run_changes(chores);
    EACH (const Entity, side, sides)
        marl_file_accounts(turn, side, board_find(before, side->id), paid[marl_is_french(side)]);
    if (!marl_redeploy(turn))
        return;
    for (guint i = chores->field->len; i-- > 0;) {
        if (g_str_equal(((const Order *)chores->field->pdata[i])->side,
                        marl_france(turn->board)->id))
            g_ptr_array_remove_index(chores->field, i);
    }
}

static gboolean
is_in_quarters(const Board *board)
{
    const Entity *france = marl_france(board);
    return marl_is_winter(marl_now(board)) && entity_get(france, ATTR_QUARTERS) &&
           entity_get(side_enemy(france), ATTR_QUARTERS);
}

/* A force with no order makes for a fortress that can feed it, as does one whose plan is only
 * waiting. */
static void
send_to_quarters(const Turn *turn, GPtrArray *field)
{
    EACH (const Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        gboolean busy = !marl_in_play(unit) || marl_chief(unit) != NULL;
        EACH (const Order, order, field)
            busy = busy || g_strcmp0(order->subject, unit->id) == 0;
        EACH (const Order, order, turn->orders)
            busy =
                busy || (g_strcmp0(order->subject, unit->id) == 0 && plans_keep_post(turn, order));
        Hex quarters = busy ? unit->hex : marl_quarters(unit);
        if (quarters != unit->hex)
            g_ptr_array_add(field, marl_order(VERB_MARCH, unit, quarters, NULL));
    }
}

/* The next half-month has the orders that were carried, and those to hold. */
static void
renew_orders(Turn *turn, GPtrArray *field)
{
    for (guint i = field->len; i-- > 0;) {
        if (verb_of(field->pdata[i]) != VERB_HOLD)
            g_ptr_array_remove_index(field, i);
    }
    while (turn->world->carried->len > 0)
        g_ptr_array_add(field, g_ptr_array_steal_index(turn->world->carried, 0));
}

/* Runs to the end of December or of March. The last half-month's upkeep is the turn's own. */
static void
run_quarters(Turn *turn, GPtrArray *field)
{
    Entity *game = board_game(turn->board);
    g_autofree char *from = marl_date_words(marl_now(turn->board));
    entity_set(game, ATTR_INTERPHASE, FALSE);
    for (;;) {
        send_to_quarters(turn, field);
        marl_play_field(turn, field);
        int next = marl_now(turn->board) + 1;
        if (turn->tabled || !marl_is_winter(next) || next % MARL_HALVES == 0)
            break;
        marl_upkeep(turn);
        marl_advance(turn);
        entity_add(game, ATTR_ELAPSED, 1);
        renew_orders(turn, field);
    }
    g_autofree char *to = marl_date_words(marl_now(turn->board));
    from[0] = g_ascii_tolower(from[0]);
    to[0] = g_ascii_tolower(to[0]);
    if (entity_get(game, ATTR_ELAPSED) > 0)
        turn_tell(turn, EV_WINTERED, NULL, json_pack("{s:s, s:s}", "from", from, "to", to));
}

/* Nobody marches in the interphase. A plan keeps its works for January too. */
static Outcome
put_off(gpointer game, const Order *order, Entity *subject)
{
    if (verb_of(order) == VERB_HOLD)
        return OUTCOME_DONE;
    if ((!marl_marches(order) && order->troops == NULL) || !marl_in_play(subject))
        return OUTCOME_FAILED(NULL);
    plans_excuse(game, order);
    return marl_goes_on(order, ORDER_BLOCKED, marl_passed(order));
}

void
marl_adjudicate(Turn *turn)
{
    g_autoptr(GPtrArray) field = orders_new();
    g_autoptr(GArray) magazines = hexes_new();
    g_autoptr(OrderLoop) loop = order_loop_new(turn, NULL);
    Chores chores = {turn, loop, .field = field, .magazines = magazines};
    marl_decide_solitaire(turn);
    if (marl_is_interphase(turn->board)) {
        run_interphase(&chores);
    } else {
        run_chores(&chores, MARL_PHASE_POLICY);
        run_changes(&chores);
    }
    if (is_in_quarters(turn->board))
        run_quarters(turn, field);
    else if (!marl_is_interphase(turn->board))
        marl_play_field(turn, field);
    else
        order_loop_run(loop, (Pass){put_off, .game = turn, .orders = field});
}
