/* effect.h - carries out the umpire's rulings, each at its point in the turn. For turn.c alone. */
#pragma once
#include "engine/turn.h"

typedef enum {
    STAGE_ORDERS, /* before any order runs */
    STAGE_ASKED,  /* only when the rules ask */
    STAGE_WORLD,  /* after the battles, before supply and scouting */
} Stage;

/* A new list with an Effect for each ruling, none of them applied yet. */
GPtrArray *effects_new(const GPtrArray *rulings);

/* Applies that stage's rulings, in order, and records their effects. */
void effects_apply(Turn *turn, Stage stage);

/* The latest answer to a question, which is marked as applied; or NULL. */
const char *effects_answer(Turn *turn, const char *key);
