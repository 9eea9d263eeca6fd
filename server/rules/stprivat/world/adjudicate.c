/* The calendar, and the sequence of a turn. */
#include "rules/stprivat/stprivat.h"
#include "rules/stprivat/world/steps.h"

static Entity *
side_of(const Board *board, int phase)
{
    return phase % 2 == 0 ? privat_prussia(board) : privat_france(board);
}

static void
open_turn(Turn *turn)
{
    const Board *board = turn->board;
    int phase = privat_first_phase(board, turn->number + 1), time = privat_phase_time(board, phase),
        next = privat_later(time, 1);
    g_autofree char *date = scenario_data_date(board->scenario_data, 0);
    if (turn->number < SET_UP_TURN) {
        turn_open(turn, date, "Set-up", NULL);
        return;
    }
    const Entity *side = tables_of(board)->alternate ? side_of(board, phase) : NULL;
    g_autofree char *label =
        side != NULL
            ? g_strdup_printf("%s, %s", privat_time_name(time).text, side->name)
            : g_strdup_printf("%s to %s", privat_time_name(time).text, privat_time_name(next).text);
    turn_open(turn, date, label, side);
}

static Outcome
close_order(gpointer phase, const Order *order, G_GNUC_UNUSED Entity *subject)
{
    return privat_move_outcome(phase, order);
}

/* Runs `steps` as one side's phase. `phase` has what the turn's phases share. */
static void
play(PrivatPhase phase, Entity *side, int time, void (*steps)(const PrivatPhase *))
{
    g_autoptr(GPtrArray) chargers = g_ptr_array_new();
    g_autoptr(GHashTable) goals = g_hash_table_new(NULL, NULL);
    phase.side = side;
    phase.time = time;
    phase.chargers = chargers;
    phase.goals = goals;
    steps(&phase);
}

static void
march_on(const PrivatPhase *phase)
{
    privat_form_up(phase);
    privat_arrive(phase);
    privat_manoeuvre(phase);
}

static void
fight(const PrivatPhase *phase)
{
    if (privat_is_french(phase->side))
        privat_score_phase(phase);
    march_on(phase);
    if (!phase->tables->tabletop) {
        privat_volley(phase, side_enemy(phase->side));
        privat_volley(phase, phase->side);
    }
    privat_charges(phase);
}

static gboolean
is_for_flank(G_GNUC_UNUSED gpointer game, const Order *order)
{
    return verb_of(order) == VERB_DIVERSION || verb_of(order) == VERB_FLANK;
}

/* The commanders-in-chief's orders about the fire from off the table. */
static Outcome
plan_flank(G_GNUC_UNUSED gpointer game, const Order *order, Entity *subject)
{
    if (verb_of(order) == VERB_DIVERSION && entity_get(subject, ATTR_DIVERSION) > 0)
        entity_set(subject, ATTR_DIVERSION, order_number(order, "time", 0));
    if (verb_of(order) == VERB_FLANK) {
        entity_set(subject, ATTR_FLANK_TARGET, order_hex(order, subject->board->grid, "to"));
        entity_set(subject, ATTR_FLANK_WAYS, order_number(order, "ways", 1));
    }
    return OUTCOME_DONE;
}

/* In a free deployment, those who reach the south before the battle opens march on unopposed. */
static void
steal_a_march(PrivatPhase shared)
{
    for (int time = shared.tables->sector_times[SECTOR_SOUTH]; time < shared.tables->start;
         time = privat_later(time, 1))
        play(shared, privat_prussia(shared.board), time, march_on);
}

static void
adjudicate(Turn *turn)
{
    Board *board = turn->board;
    g_autoptr(OrderLoop) loop = order_loop_new(turn, &privat_duty_rules);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) fleeing = g_ptr_array_new();
    PrivatPhase shared = {loop, turn, board, tables_of(board), .done = done, .fleeing = fleeing};
    EACH (Entity, unit, board_all(board, ENTITY_UNIT))
        entity_set(unit, ATTR_FIRED, FALSE);
    order_loop_run(loop, (Pass){plan_flank, .takes = is_for_flank});
    if (turn->number == SET_UP_TURN) {
        play(shared, privat_france(board), shared.tables->start, privat_set_up);
        play(shared, privat_prussia(board), shared.tables->start, privat_set_up);
    } else if (turn->number == SET_UP_TURN + 1 && shared.tables->free_deployment) {
        steal_a_march(shared);
    }
    int end = privat_first_phase(board, turn->number + 1);
    for (int phase = privat_first_phase(board, turn->number); phase < end && turn->question == NULL;
         phase++)
        play(shared, side_of(board, phase), privat_phase_time(board, phase), fight);
    order_loop_run(loop, (Pass){close_order, .game = &shared, .slot = "move", .to_the_end = TRUE});
}

/* Brings the books into line with what the umpire has entered. */
static void
upkeep(Turn *turn)
{
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (!piece_is_on_map(unit) || privat_is(unit, ARM_LEADER))
            continue;
        entity_set(unit, ATTR_FULL,
                   MAX(entity_get(unit, ATTR_FULL), entity_get(unit, ATTR_STANDS)));
        privat_hurt(turn, unit, 0);
        if (piece_is_on_map(unit))
            privat_occupy(turn, unit);
    }
}

const WorldRules privat_world_rules = {.load = privat_load,
                                       .open = open_turn,
                                       .adjudicate = adjudicate,
                                       .upkeep = upkeep,
                                       .perceive = privat_perceive,
                                       .victory = privat_victory};
