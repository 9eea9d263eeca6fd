/* game.h - a small game under the free rules, for tests.
 *
 * The map is 12 by 9, with a good road down column 02 and Mill at 0605. Red and Pink are allies
 * against Blue. JSON is written with ' for ". */
#pragma once
#include "engine/turn.h"

typedef struct {
    World *world;
    GPtrArray *queue;
    GPtrArray *rulings;
    gint64 last_order;
    char *question_key; /* where the last turn stopped, or NULL */
} Game;

/* `units` is the inside of the list. `changes` is the inside of an object that is laid over the
 * scenario. NULL on a fault. */
Board *game_read(const char *units, const char *changes, GError **error);

Game *game_new(const char *units, const char *changes);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* Every line must be accepted. */
void game_order(Game *game, const char *side, const char *text);
void game_rule(Game *game, const char *text);

/* FALSE, with nothing changed, if play stops for the umpire. */
gboolean game_play(Game *game);

Entity *game_unit(const Game *game, const char *name);
int game_number(const Game *game, const char *unit, const char *attribute);

/* The arguments of the last turn's first such event in a side's View (NULL for the umpire's), or
 * NULL. Borrowed. */
json_t *game_event(const Game *game, const char *side, const char *name);

#define UNIT(name, side, type, hex, more)                                                          \
    "{'name':'" name "','side':'" side "','type':'" type "','hex':'" hex "'" more "}"
#define FOOT(name, side, hex) UNIT(name, side, "infantry", hex, "")
#define assert_at(game, name, where)                                                               \
    g_assert_cmpstr(hex_name((game)->world->board->grid, game_unit(game, name)->hex).text, ==,     \
                    where)

void add_scenario_tests(void);
void add_play_tests(void);
void add_battle_tests(void);
void add_courier_tests(void);
