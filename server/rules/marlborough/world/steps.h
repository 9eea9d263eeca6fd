/* steps.h - the parts of a turn, which see the truth. */
#pragma once
#include "engine/turn.h"
#include "rules/marlborough/combat.h"

void marl_load(Board *board, Field scenario);
void marl_open(Turn *turn);
void marl_adjudicate(Turn *turn);
void marl_upkeep(Turn *turn);
void marl_perceive(Turn *turn);
void marl_victory(Turn *turn);

/* What is remembered only while the forces march. The lists are of Entity. */
typedef struct {
    Turn *turn;
    GPtrArray *tried_interception;
    GPtrArray *tried_retreat;
    GPtrArray *beaten; /* routed or driven off, and so done for the turn */
    GHashTable *debts; /* of Entity to the MP that next turn loses */
} MarlPlay;

/* Tells the unit's side. Takes `more`, which may be NULL, and adds "unit" and "hex" to it. */
void marl_tell(Turn *turn, int event, const Entity *unit, Hex hex, json_t *more);
void marl_lapse(Turn *turn, const Entity *unit, const char *why);
int marl_two_dice(Turn *turn, const char *purpose, const Entity *unit);

/* Moves a force into a hex that is not barred, and takes any open town or lone train there. */
void marl_enter(Turn *turn, const GPtrArray *force, Hex hex);
void marl_take_place(Turn *turn, Entity *place, Entity *side, gboolean honours);

/* Shares a loss among a force in proportion. Returns the SP really lost. */
int marl_lose(Turn *turn, const GPtrArray *force, int sp);
void marl_destroy(Turn *turn, Entity *unit);

/* Falls back towards shelter, by at least a hex. Returns the MP spent, or -1 if there is no way. */
int marl_fall_back(Turn *turn, const GPtrArray *force, int mp);

/* The force attacks the next hex. TRUE if it then stands there. */
gboolean marl_fight(MarlPlay *play, const GPtrArray *force, Hex hex);

/* Runs an order to march, attack or besiege. TRUE if the force is then ready for its siege. */
gboolean marl_march(MarlPlay *play, const Order *order, Entity *unit);

void marl_trace_supply(Board *board);
void marl_besiege(Turn *turn, const Order *order, Entity *unit);
