/* battle.h - joining battles as orders run, and fighting them when all have. */
#pragma once
#include "rules/normandy/world/day.h"

typedef struct {
    Hex hex;
    Entity *side; /* the attacker */
    GPtrArray *attackers;
    const Order *cause; /* that began it */
} Battle;

void battle_free(Battle *battle);

/* Pieces that are beside the hex, or in the air over it, attack the enemy there. TRUE if they are
 * in the hex when it returns, having overrun him or found him gone. */
gboolean battle_join(Day *day, const GPtrArray *pieces, Hex hex);

/* A new list of the side's pieces that have joined battle for the hex. */
GPtrArray *battle_attackers(Day *day, const Entity *side, Hex hex);

void battles_fight(Day *day);
