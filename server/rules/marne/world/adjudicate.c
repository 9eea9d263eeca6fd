/* The sequence of play. */
#include "rules/marne/world/steps.h"

static void
load(Board *board, Field scenario)
{
    if (board_all(board, ENTITY_SIDE)->len != 2) {
        field_fault(field_get(scenario, "sides"),
                    "these rules have two: first the Allies, then the Germans");
        return;
    }
    if (marne_tables(board)->alternate && board->setting->turns % 2 != 0)
        field_fault(field_get(scenario, "turns"),
                    "under \"alternate\" each side's half counts as a turn, so write %d",
                    2 * board->setting->turns);
    entity_set_link(board_game(board), GAME_FIRST, marne_allies(board));
    EACH (Entity, unit, board_all(board, ENTITY_UNIT)) {
        entity_set_text(unit, UNIT_PRINTED, unit->parent != NULL ? unit->parent->name : NULL);
        if (entity_get(unit, UNIT_ARRIVES) > 0)
            board_set_presence(unit, PRESENCE_WAITING);
    }
}

/* The first player's orders, and then the second's. */
static void
sequence(const Board *board, GPtrArray *orders)
{
    const char *first = marne_player(board, FALSE)->id;
    for (guint i = 0, placed = 0; i < orders->len; i++) {
        if (g_str_equal(((const Order *)orders->pdata[i])->side, first))
            g_ptr_array_insert(orders, (gint)placed++, g_ptr_array_steal_index(orders, i));
    }
}

static void
take_places(Turn *turn)
{
    EACH (Entity, place, board_all(turn->board, ENTITY_PLACE)) {
        EACH (Entity, side, board_all(turn->board, ENTITY_SIDE)) {
            if (marne_holds(turn->board, place->hex, side))
                place->owner = side;
        }
        if (entity_get(place, PLACE_CAPITAL) &&
            !marne_holds(turn->board, place->hex, marne_germans(turn->board)))
            entity_set(board_game(turn->board), GAME_CAPITAL_HELD, FALSE);
    }
}

static void
play_half(Turn *turn, Entity *side)
{
    g_auto(MarnePhase) phase = marne_phase(side, turn->number, turn->orders, turn->world->events);
    g_autoptr(View) view =
        turn->board->setting->fog != FOG_OPEN ? world_view(turn->world, side->id) : NULL;
    if (view != NULL)
        phase.known = view->board;
    marne_arrivals(turn, &phase);
    marne_movement(&phase);
    EACH (const Order, order, phase.unfinished)
        turn_carry(turn, order, json_pack("{s:b}", "begun", TRUE));
    marne_cavalry(turn, &phase);
    marne_battles(turn, &phase);
    take_places(turn);
}

/* Standing orders go on, and so do those whose side or unit has yet to come into play. */
static void
carry_orders(Turn *turn, const Entity *idle)
{
    EACH (const Order, order, turn->orders) {
        const Entity *subject = board_find(turn->board, order->subject);
        if (subject == NULL || subject->presence == PRESENCE_GONE)
            continue;
        MarneVerb verb = marne_verb(order);
        gboolean awaited =
            subject->presence == PRESENCE_WAITING && (verb == DO_MOVE || verb == DO_DEPLOY);
        if (verb >= DO_DEFEND || awaited || subject->owner == idle)
            turn_carry(turn, order, json_deep_copy(order->progress));
    }
}

static void
adjudicate(Turn *turn)
{
    Board *board = turn->board;
    gboolean ends = marne_ends_turn(board, turn->number);
    Entity *idle = marne_tables(board)->alternate ? marne_player(board, !ends) : NULL;
    EACH (Entity, side, board_all(board, ENTITY_SIDE))
        entity_set(side, SIDE_FLEW, entity_get(side, SIDE_ALOFT));
    for (int second = FALSE; second <= TRUE; second++) {
        if (marne_player(board, second) != idle && turn->question == NULL)
            play_half(turn, marne_player(board, second));
    }
    if (ends && turn->question == NULL) {
        EACH (Entity, side, board_all(board, ENTITY_SIDE)) {
            marne_gain(side, -entity_get(side, SIDE_PASSING), FALSE);
            entity_set(side, SIDE_PASSING, 0);
        }
        if (marne_is_night(board, turn->number) && turn->number < board->setting->turns)
            marne_end_of_day(turn);
    }
    carry_orders(turn, idle);
}

const WorldRules marne_world_rules = {
    .load = load,
    .open = marne_open_turn,
    .sequence = sequence,
    .adjudicate = adjudicate,
    .upkeep = take_places,
    .perceive = marne_perceive,
    .victory = marne_victory,
};
