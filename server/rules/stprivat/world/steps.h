/* steps.h - the steps of one side's phase, and what they share. */
#pragma once
#include "engine/turn.h"
#include "rules/stprivat/march.h"

typedef struct {
    Turn *turn;
    Board *board;
    const PrivatTables *tables;
    Entity *side;
    int time;
    GPtrArray *chargers; /* of Entity: those that closed with the enemy */
    GHashTable *duties;  /* each unit's move, charge or exit order, until it is done; shared by a
                            turn's phases */
} PrivatPhase;

/* Tells the owner of some units (of Entity, perhaps none) or of one. Both take args. */
void privat_tell_all(Turn *turn, int event, const GPtrArray *units, json_t *args);
void privat_tell(Turn *turn, int event, const Entity *unit, json_t *args);

/* Takes stands from a unit, which is lost with its last. */
void privat_hurt(Turn *turn, Entity *unit, int stands);

/* Drives enemy leaders from the unit's hex, and takes any place there. */
void privat_occupy(Turn *turn, const Entity *unit);

/* Lays an entrenchment where the unit stands. `which` tells its two apart. */
void privat_dig(Entity *unit, const char *which);
void privat_earn(Entity *side, int points);

void privat_choose(const PrivatPhase *phase);
void privat_arrive(const PrivatPhase *phase);
void privat_posture(const PrivatPhase *phase, const Entity *side, int verb);
void privat_manoeuvre(const PrivatPhase *phase);
void privat_volley(const PrivatPhase *phase, const Entity *side);
void privat_charges(const PrivatPhase *phase);
void privat_score_phase(const PrivatPhase *phase);

void privat_victory(Turn *turn);
void privat_perceive(Turn *turn);
