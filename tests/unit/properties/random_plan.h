/* random_plan.h - plans made by lot, of any of a game's verbs, any task and any condition. */
#pragma once
#include "engine/fog/view.h"

/* A plan for one of the viewer's units or formations, or NULL if he has none on the map. It often
 * names the hex of one of `enemies` (of Entity, on any Board), whether or not he knows of them. The
 * rules may well refuse its steps. */
Order *random_plan(GRand *random, const View *view, const GPtrArray *enemies);
