#include "rules/marlborough/view/planned_board.h"

gboolean
marl_gives_way(const Order *earlier, const Order *order)
{
    return order_same(order, earlier) || order_replaces(order, earlier);
}

Board *
marl_plan(const View *view, const GPtrArray *queue, const Order *order)
{
    Board *board = board_copy(view->board);
    Entity *side = board_find(board, view->side->id);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    EACH (Order, other, queue) {
        if (!marl_gives_way(other, order))
            g_ptr_array_add(others, other);
    }
    g_autoptr(GPtrArray) all = g_ptr_array_copy(others, NULL, NULL);
    g_ptr_array_add(all, (gpointer)order);
    gboolean stocked = FALSE;
    for (MarlPhase phase = 0; phase <= marl_phase(order) && phase < MARL_PHASE_FIELD; phase++) {
        if (phase == MARL_PHASE_MAGAZINES && marl_is_interphase(board))
            marl_pay_upkeep(side);
        if (phase == MARL_PHASE_FORCES)
            marl_part_forces(board, all);
        EACH (const Order, other, others) {
            if (marl_phase(other) != phase || !marl_permits(board, other, NULL))
                continue;
            marl_perform(board, other);
            stocked = stocked || phase == MARL_PHASE_MAGAZINES;
        }
    }
    if (stocked && marl_phase(order) > MARL_PHASE_MAGAZINES)
        marl_trace_supply(side);
    return board;
}
