/* The commanders' opening choices, the dice for reserves, and all who reach the field. */
#include "rules/stprivat/world/steps.h"

enum {
    RESERVE_DIE = 10,
    BESIDE = 6
};

static gboolean
may_enter(const Entity *unit, Hex hex)
{
    int group = entity_get(unit, UNIT_GROUP);
    const Entity *body = privat_body_at(unit->board, hex);
    gboolean room = body == NULL || (privat_is(unit, ARM_LEADER) && body->owner == unit->owner);
    /* A corps' batteries that come by the clock alone do not keep their distance. */
    gboolean wary = group >= GROUP_CORPS_1 && entity_get(board_game(unit->board), GAME_CALLED) > 0;
    return room && map_terrain(unit->board->map, hex) != TERRAIN_SEA &&
           privat_enemy_range(unit, hex) > (wary ? privat_tables(unit->board)->keep_off : 0);
}

/* Brings a unit on as near a hex as it can: in those squares, or with NULL close beside it. */
static gboolean
enter(Turn *turn, Entity *unit, Hex near, const char *squares)
{
    const Board *board = unit->board;
    Hex best = HEX_NONE;
    int least = squares != NULL ? G_MAXINT : BESIDE + 1;
    for (int i = 0; i < grid_size(board->grid); i++) {
        Hex hex = grid_hex(board->grid, i);
        int inches = privat_inches(board, near, hex);
        if (inches < least && (squares == NULL || privat_in_squares(squares, hex)) &&
            may_enter(unit, hex)) {
            least = inches;
            best = hex;
        }
    }
    if (best == HEX_NONE)
        return FALSE;
    board_move(unit, best);
    board_set_presence(unit, PRESENCE_ACTIVE);
    entity_set(unit, UNIT_ARRIVES, 0);
    entity_set_text(unit, UNIT_ENTRY, NULL);
    privat_occupy(turn, unit);
    return TRUE;
}

/* A wagon with no squares joins its formation's leader. */
static Hex
rendezvous(const Entity *unit)
{
    EACH (const Entity, leader, board_all(unit->board, ENTITY_UNIT)) {
        if (privat_is(unit, ARM_WAGON) && entity_text(unit, UNIT_ENTRY) == NULL &&
            leader->parent == unit->parent && privat_is(leader, ARM_LEADER) &&
            privat_on_table(leader))
            return leader->hex;
    }
    return unit->hex;
}

/* Makes groups due, one a phase from `time`, unless they are due sooner. */
static void
schedule(const Board *board, int first, int last, int time)
{
    EACH (Entity, unit, board_all(board, ENTITY_UNIT)) {
        int group = entity_get(unit, UNIT_GROUP), due = entity_get(unit, UNIT_ARRIVES),
            when = privat_later(time, MAX(0, group - first));
        if (unit->presence == PRESENCE_WAITING && group >= first && group <= last)
            entity_set(unit, UNIT_ARRIVES, due > 0 ? MIN(due, when) : when);
    }
}

static void
summon(const PrivatPhase *phase, Entity *side, int first, int last, int time)
{
    schedule(phase->board, first, last, time);
    entity_set(side, SIDE_SUMMONED, TRUE);
    g_autofree char *text = g_strdup_printf("%02d:%02d", time / 100, time % 100);
    turn_tell(phase->turn, TOLD_RESERVES, side, json_pack("{s:s}", "time", text));
}

/* Those present make a move along the hill, north unless ordered, and the group is placed. */
static void
hurry(const PrivatPhase *phase, int group)
{
    Hex exit = entity_get(board_game(phase->board), GAME_ROAD_EXIT);
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        int own = entity_get(unit, UNIT_GROUP);
        if (own < GROUP_RESERVE_1 || own >= group || !privat_on_table(unit))
            continue;
        const Order *order = g_hash_table_lookup(phase->duties, unit);
        if (order != NULL && privat_says(order, DO_HOLD))
            continue;
        March march = order != NULL ? privat_march_for(unit, order)
                                    : (March){.goal = hex_at(hex_column(unit->hex), 1)};
        march.on_hill = TRUE;
        g_autoptr(GArray) path = privat_route(unit, march);
        privat_walk(unit, path);
    }
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        if (entity_get(unit, UNIT_GROUP) == group && unit->presence == PRESENCE_WAITING)
            enter(phase->turn, unit, exit != HEX_NONE ? exit : unit->hex, NULL);
    }
}

static void
call_early(const PrivatPhase *phase, int rolls)
{
    int group = GROUP_RESERVE_1, next = privat_later(phase->tables->start, 1);
    hurry(phase, group);
    for (int i = 1;
         i <= rolls && turn_roll(phase->turn, DIE, "early", "%d", i) >= phase->tables->early_needs;
         i++)
        hurry(phase, ++group);
    privat_earn(privat_prussia(phase->board), phase->tables->early_cost + group - GROUP_RESERVE_1);
    schedule(phase->board, GROUP_RESERVE_1, group, phase->time);
    summon(phase, privat_france(phase->board), group + 1, GROUP_RESERVE_4, next);
    entity_set(board_game(phase->board), GAME_CALLED, next);
}

static void
detach_brigade(const PrivatPhase *phase)
{
    privat_earn(phase->side, phase->tables->brigade);
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        if (entity_get(unit, UNIT_GROUP) != GROUP_BRIGADE)
            continue;
        board_move(unit, HEX_NONE);
        board_set_presence(unit, PRESENCE_ACTIVE);
        entity_set(unit, UNIT_ARRIVES, 0);
        entity_set_text(unit, UNIT_ENTRY, NULL);
        g_free(unit->box);
        unit->box = g_strdup("with IX Corps");
    }
}

void
privat_choose(const PrivatPhase *phase)
{
    Entity *prussia = privat_prussia(phase->board);
    gboolean opening = phase->time == phase->tables->start;
    EACH (const Order, order, phase->turn->orders) {
        if (privat_says(order, DO_COMMIT) && opening)
            entity_set(prussia, SIDE_DIVERSION, 0);
        else if (privat_says(order, DO_DIVERSION) && phase->side == prussia &&
                 entity_get(prussia, SIDE_DIVERSION) > 0)
            entity_set(prussia, SIDE_DIVERSION, order_number(order, "time", 0));
        else if (privat_says(order, DO_RESERVES) &&
                 !entity_get(privat_france(phase->board), SIDE_SUMMONED))
            call_early(phase, order_number(order, "rolls", 0));
    }
    if (opening && entity_get(prussia, SIDE_DIVERSION) > 0)
        detach_brigade(phase);
}

static void
dice_french(const PrivatPhase *phase)
{
    int attempt =
        CLAMP(privat_turns_between(phase->tables->start, phase->time) - 1, 0, RESERVE_ROLLS - 1);
    if (entity_get(phase->side, SIDE_SUMMONED) ||
        turn_roll(phase->turn, RESERVE_DIE, "reserves", "french") <
            phase->tables->french_needs[attempt])
        return;
    summon(phase, phase->side, GROUP_RESERVE_1, GROUP_RESERVE_4, phase->time);
    entity_set(board_game(phase->board), GAME_CALLED, privat_later(phase->time, 1));
}

static gboolean
is_uncalled(const Board *board, int group)
{
    EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
        if (entity_get(unit, UNIT_GROUP) == group && unit->presence == PRESENCE_WAITING &&
            entity_get(unit, UNIT_ARRIVES) == 0)
            return TRUE;
    }
    return FALSE;
}

static void
dice_prussians(const PrivatPhase *phase)
{
    static const struct {
        const char *name;
        int first, last;
    } reserves[RESERVE_ROLLS] = {{"corps", GROUP_CORPS_1, GROUP_CORPS_3},
                                 {"cavalry", GROUP_CAVALRY, GROUP_CAVALRY},
                                 {"guard-cavalry", GROUP_GUARD_CAVALRY, GROUP_GUARD_CAVALRY}};
    int called = entity_get(board_game(phase->board), GAME_CALLED);
    for (int i = 0; i < RESERVE_ROLLS && called > 0 && called <= phase->time; i++) {
        int needs = MAX(phase->tables->easiest, phase->tables->prussian_needs[i] -
                                                    privat_turns_between(called, phase->time));
        if (is_uncalled(phase->board, reserves[i].last) &&
            turn_roll(phase->turn, RESERVE_DIE, "reserves", "%s", reserves[i].name) >= needs)
            summon(phase, phase->side, reserves[i].first, reserves[i].last, phase->time);
    }
}

void
privat_arrive(const PrivatPhase *phase)
{
    privat_posture(phase, phase->side, DO_ENTER);
    if (phase->tables->what_if && privat_is_french(phase->side))
        dice_french(phase);
    else if (phase->tables->what_if)
        dice_prussians(phase);
    g_autoptr(GPtrArray) come = g_ptr_array_new();
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        int due = entity_get(unit, UNIT_ARRIVES);
        if (unit->owner == phase->side && unit->presence == PRESENCE_WAITING && due > 0 &&
            due <= phase->time &&
            enter(phase->turn, unit, rendezvous(unit), entity_text(unit, UNIT_ENTRY)))
            g_ptr_array_add(come, unit);
    }
    privat_tell_all(phase->turn, TOLD_ARRIVED, come, privat_args(come, HEX_NONE));
}
