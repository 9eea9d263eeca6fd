/* duty.h - which of a turn's orders each unit obeys. */
#pragma once
#include "rules/west1914/pieces.h"

/* A new list of the units in the field that obey this one of the orders (of Order). A fresh order
 * prevails over a carried one, and then that given to the smaller command. */
GPtrArray *west_troops(const Board *board, const GPtrArray *orders, const Order *order);
