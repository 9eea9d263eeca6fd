/* steps.h - the free rules' WorldRules, and what their files share. */
#pragma once
#include "engine/ruleset.h"

void house_load(Board *board, Field scenario);
void house_open(Turn *turn);
void house_adjudicate(Turn *turn);
void house_upkeep(Turn *turn);
void house_perceive(Turn *turn);
void house_victory(Turn *turn);

/* A unit that has come up to the hex that its order attacks. */
typedef struct {
    const Order *order;
    Entity *unit;
    Hex from;
} Attack;

/* Fights out the attacks (of Attack), hex by hex. */
void house_fight(Turn *turn, const GArray *attacks);

/* house_news() among the turn's events, tied to the order in hand. */
void house_tell(Turn *turn, guint since, int type, const Entity *unit, json_t *args);

/* The unit takes the place in the hex, unless a friend holds it. */
void house_take(Turn *turn, const Entity *unit, Hex hex);

/* Takes so many per cent from a unit, and at least 1 unless that is 0. Returns how much. */
int house_wear(Entity *unit, int per_cent);

/* Puts an order's couriers on the road; and moves all who are on it. */
void house_send_couriers(Turn *turn, const Order *order);
void house_move_couriers(Turn *turn);
