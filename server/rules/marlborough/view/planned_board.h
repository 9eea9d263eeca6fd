/* planned_board.h - a side's beliefs as they will be when an order runs. */
#pragma once
#include "engine/fog/view.h"
#include "rules/marlborough/chores.h"

/* A new Board: the View's, after those of the queue's orders that need no dice and come before this
 * one. In the interphase the upkeep is paid in its place among them. */
Board *marl_plan(const View *view, const GPtrArray *queue, const Order *order);

/* TRUE if `earlier` is the order itself, or is replaced by it. */
gboolean marl_gives_way(const Order *earlier, const Order *order);
