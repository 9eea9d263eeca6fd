/* combat.h - the arithmetic of fire and charges. Turns and forecasts share it. */
#pragma once
#include "rules/stprivat/ground.h"

/* Fire is counted in eighths of a point, so that halving loses nothing. */
enum {
    POINT = 8
};

/* A battery's fire at a range, from one of the tables' rows. */
int privat_gun_fire(const PrivatTables *tables, const int *row, int inches);

/* What a unit can bring to bear on a hex, whatever stands there. */
int privat_fire(const Entity *unit, Hex at);

/* That fire after the target's flank, formation and cover. */
int privat_fire_effect(int fire, Hex from, const Entity *target);

/* Troops that have not been counted are taken to have the usual number. */
int privat_stands(const Entity *piece);

/* What each side adds to its die. The first of the attackers (of Entity) leads. */
int privat_attack(const GPtrArray *attackers, const Entity *defender);
int privat_defence(const Entity *defender, Hex from);

/* The attackers' chance, in per cent. */
int privat_chance(int attack, int defence);
