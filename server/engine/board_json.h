/* board_json.h - a Board as it is stored. Attributes go by name and are left out while they have
 * their initial value, so a stored Board outlives changes to a ruleset's table. */
#pragma once
#include "engine/board.h"

json_t *board_to_json(const Board *board);

/* Always returns a Board, which is whole only if no fault was recorded. */
Board *board_from_json(Setting *setting, Field field);
