/* examples.h - orders that a general could give his own troops now. */
#pragma once
#include "engine/fog/view.h"
#include "report/recipient.h"

/* A new list (of char) for a side's View: the game's first example, a plan with a condition, a
 * scouting task, and the game's other examples. What the rules would refuse is left out. */
GPtrArray *examples_for(const View *view, const Recipient *reader);
