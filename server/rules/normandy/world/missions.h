/* missions.h - the orders that go by air or sea. Each runs turn->cause. */
#pragma once
#include "rules/normandy/world/day.h"

void mission_sweep(Day *day);
void mission_bomb(Day *day);
void mission_resupply(Day *day, const GPtrArray *pieces);
void mission_drop(Day *day, const GPtrArray *pieces);

/* Ship and fly. */
void mission_lift(Day *day, const GPtrArray *pieces);
