/* nightfall.h - the end of a day's orders and battles: work that took the whole day, recovery, and
 * the orders that go on tomorrow. It comes before the umpire's changes, which so stand as made. */
#pragma once
#include "rules/normandy/world/day.h"

void nightfall(Day *day);
