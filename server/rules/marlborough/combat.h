/* combat.h - a battle's arithmetic, shared by the turn and its forecast. */
#pragma once
#include "rules/marlborough/ground.h"

/* Pairs are the attacker's, then the defender's. */
typedef struct {
    int sp[2];
    int modifier[2];
    gboolean quartered; /* the attack is over a major river */
} MarlBattle;

typedef struct {
    int harm[2]; /* suffered, in hundredths of an SP */
    int routed;  /* 0, 1, or -1 for neither */
} MarlResult;

/* An attack by a force from one hex on the enemy in the next. */
MarlBattle marl_battle(const GPtrArray *force, Hex from, Hex to);
MarlResult marl_result(const MarlTables *tables, const MarlBattle *battle, int attack_die,
                       int defence_die);

/* Who routs, given the harm. */
int marl_routed(const MarlTables *tables, const MarlBattle *battle, const int *harm);

/* The lowest unmodified die with which `own` SP rout `enemy` SP; above 6 if there is none. */
int marl_rout_number(const MarlTables *tables, int own, int enemy);

/* The arguments that a battle's event and its forecast share. */
json_t *marl_battle_args(const Board *board, const MarlBattle *battle, Hex hex);

/* Hundredths to the nearest whole, halves up. */
static inline int
marl_round(int hundredths)
{
    return (hundredths + 50) / 100;
}
