#include "rules/normandy/world/day.h"

#include "rules/normandy/world/battle.h"

static void
clear_pending(gpointer data)
{
    json_decref(((Pending *)data)->progress);
}

static void
side_state_init(SideState *side_state, OrderLoop *loop, Entity *side)
{
    *side_state = (SideState){.side = side,
                              .view = order_loop_look(loop, side),
                              .traffic = traffic_new(),
                              .busy = g_ptr_array_new()};
    side_state->known = ground_new(side_state->view->side);
}

Day *
day_new(Turn *turn)
{
    Day *day = g_new(Day, 1);
    *day = (Day){.turn = turn,
                 .board = turn->board,
                 .loop = order_loop_new(turn, &normandy_duty_rules),
                 .units = g_new0(UnitTurnState, turn->board->next_serial),
                 .unit_count = turn->board->next_serial,
                 .late_units = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                 .grounds = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ground_free),
                 .battles = g_ptr_array_new_with_free_func((GDestroyNotify)battle_free),
                 .works = g_array_new(FALSE, FALSE, sizeof(Pending))};
    g_array_set_clear_func(day->works, clear_pending);
    for (guint i = 0; i < G_N_ELEMENTS(day->sides); i++)
        side_state_init(&day->sides[i], day->loop, board_all(turn->board, ENTITY_SIDE)->pdata[i]);
    return day;
}

void
day_free(Day *day)
{
    for (SideState *side_state = day->sides; side_state < day->sides + G_N_ELEMENTS(day->sides);
         side_state++) {
        ground_free(side_state->truth);
        ground_free(side_state->known);
        g_hash_table_unref(side_state->traffic);
        g_ptr_array_unref(side_state->busy);
    }
    order_loop_free(day->loop);
    g_free(day->units);
    g_hash_table_unref(day->late_units);
    g_hash_table_unref(day->grounds);
    g_ptr_array_unref(day->battles);
    g_array_unref(day->works);
    g_free(day);
}

SideState *
day_side(Day *day, const Entity *side)
{
    return &day->sides[day->sides[0].side == side ? 0 : 1];
}

UnitTurnState *
day_unit(Day *day, const Entity *piece)
{
    if (piece->board == day->board && piece->serial < day->unit_count)
        return &day->units[piece->serial];
    UnitTurnState *state = g_hash_table_lookup(day->late_units, piece);
    if (state == NULL) {
        state = g_new0(UnitTurnState, 1);
        g_hash_table_insert(day->late_units, (gpointer)piece, state);
    }
    return state;
}

const Ground *
day_known(Day *day, const Entity *force)
{
    const SideState *side_state = day_side(day, force->owner);
    const View *view = order_loop_view(day->loop, side_state->side, force);
    if (view == side_state->view)
        return side_state->known;
    if (!g_hash_table_contains(day->grounds, view))
        g_hash_table_insert(day->grounds, (gpointer)view, ground_new(view->side));
    return g_hash_table_lookup(day->grounds, view);
}

const Ground *
day_truth(Day *day, const Entity *side)
{
    SideState *side_state = day_side(day, side);
    if (side_state->truth == NULL)
        side_state->truth = ground_new(side);
    return side_state->truth;
}

GPtrArray *
day_held_back(const Day *day, const Entity *side, Hex hex)
{
    GPtrArray *forces = forces_at(day->board, side, hex);
    for (guint i = forces->len; i-- > 0;) {
        if (turn_posture(day->turn, forces->pdata[i]) != POSTURE_RESERVE)
            g_ptr_array_remove_index(forces, i);
    }
    return forces;
}

static void
look_again(Day *day, const GPtrArray *pieces)
{
    EACH (const Entity, piece, pieces) {
        Ground *truth = day_side(day, side_enemy(piece->owner))->truth;
        if (truth != NULL)
            ground_look_again(truth, piece->hex);
    }
}

void
day_take_off(Day *day, Entity *piece)
{
    Ground *truth = day_side(day, side_enemy(piece->owner))->truth;
    Hex from = piece->hex;
    board_move(piece, HEX_NONE);
    if (truth != NULL)
        ground_look_again(truth, from);
}

void
day_enter(Day *day, const GPtrArray *pieces, Hex hex)
{
    EACH (Entity, piece, pieces)
        day_take_off(day, piece);
    field_enter(day->turn, pieces, hex);
    look_again(day, pieces);
}

int
day_wound(Day *day, const GPtrArray *pieces, int points)
{
    int lost = field_wound(pieces, points);
    look_again(day, pieces);
    return lost;
}

int
day_remove(Day *day, const GPtrArray *pieces, Hex hex, gboolean surrendered)
{
    int lost = field_remove(day->turn, pieces, hex, surrendered);
    look_again(day, pieces);
    return lost;
}

void
day_carry(Day *day, const GPtrArray *pieces, guint passed)
{
    if (day->outcome.notes == NULL)
        day->outcome = OUTCOME_UNDER_WAY(progress_new());
    progress_keep(day->outcome.notes, pieces, passed);
}

void
day_defer(Day *day, const GPtrArray *pieces)
{
    GArray *works = day->works;
    const Order *order = day->turn->cause;
    if (works->len == 0 || g_array_index(works, Pending, works->len - 1).order != order)
        g_array_append_val(works, ((Pending){order, progress_new()}));
    progress_keep(g_array_index(works, Pending, works->len - 1).progress, pieces, 0);
    if (day->outcome.notes == NULL)
        day->outcome = OUTCOME_DEFERRED;
}

void
day_fail(Day *day, const char *why)
{
    if (why != NULL)
        emit_for_order(day->turn, EV_FAILED, json_pack("{s:s}", "reason", why));
    if (day->outcome.state == ORDER_DONE)
        day->outcome.state = ORDER_FAILED;
}

Snapshot
snapshot_with(const Turn *turn, const Entity *side, const GPtrArray *pieces)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    EACH (Entity, piece, pieces) {
        g_ptr_array_add(units, piece);
        g_ptr_array_extend_and_steal(units, pieces_at(side->board, side, piece->hex));
    }
    const GPtrArray *batteries = board_holders(turn->board, ATTR_SUPPORT);
    EACH (Entity, guns, batteries) {
        if (guns->kind == ENTITY_UNIT)
            g_ptr_array_add(units, guns);
    }
    EACH (const Entity, place, board_all(turn->board, ENTITY_PLACE)) {
        if (entity_get(place, ATTR_PORT) || entity_get(place, ATTR_AIRFIELD))
            g_ptr_array_extend_and_steal(units, pieces_at(side->board, side, place->hex));
    }
    View *view = world_glance(turn->world, side->id, units);
    return (Snapshot){view, ground_new(view->side)};
}

Snapshot
snapshot_now(const Turn *turn, const Entity *side)
{
    return snapshot_with(turn, side, NULL);
}

void
snapshot_clear(Snapshot *snapshot)
{
    ground_free(snapshot->ground);
    view_free(snapshot->view);
}
