/* permits.h - what the rules forbid, asked when an order comes in and again when it runs.
 * A refusal is a fixed sentence; NULL allows. */
#pragma once
#include "rules/marlborough/ground.h"

const char *marl_refusal(Entity *unit, const Order *order, int turn);
const char *marl_magazine_refusal(const Entity *unit, const Entity *place);

/* ML_LINES or ML_STRONGPOINTS, for an order to build. */
int marl_work_ordered(const Order *order);
