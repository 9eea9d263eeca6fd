/* game.h - a St Privat game for tests, played by order text and loaded dice. */
#pragma once
#include "engine/turn.h"
#include "rules/stprivat/ground.h"

typedef struct {
    World *world;
    GPtrArray *queue, *rulings;
    gint64 last_order;
} Game;

/* `changes` is JSON with single quotes, laid over the scenario. With `only`, a list such as "|94th
 * Ligne|Canrobert|", the other units are left out. */
Game *game_new(const char *scenario, const char *only, const char *changes);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* FALSE if any line is refused. */
gboolean game_order(Game *game, const char *side, const char *text);
void game_die(Game *game, const char *purpose, const char *subject, int value);
void game_rule(Game *game, const char *text);

/* Plays that many turns, in which no manoeuvre roll fails. */
void game_play(Game *game, int turns);

Entity *game_unit(const Game *game, const char *name);
Entity *game_put(const Game *game, const char *name, Hex hex);
int game_get(const Game *game, const char *name, int attribute);
gboolean game_has(const Game *game, const char *name);

/* A number in the last turn's first event of that name for that side; -1 if there was none. */
int game_told(const Game *game, const char *side, const char *name, const char *argument);
