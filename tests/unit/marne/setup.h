/* game.h - small positions under the Marne rules, played by the real parser and engine.
 *
 * The practice map is clear but for: the Marne between columns 10 and 11, bridged from 1005 to 1105
 * and from 1009 to 1109; the Petit Morin between 15 and 16; a road down column 2, through woods at
 * 0203; woods at 0402, marsh at 0702, hills at 0510 and 0511, a town at 0710; and Paris at 1910,
 * with 1911 in its Camp. The sky is always overcast. */
#pragma once
#include "engine/turn.h"
#include "rules/marne/combat.h"

typedef struct {
    World *world;
    GPtrArray *queue;
    GPtrArray *rulings;
    gint64 last_order;
} Game;

/* `units` is a list parted by ";", each as "ARMY NAME HEX KIND [JSON fields]". ARMY is a or n
 * (French), b (British) or g (German); KIND is a corps' combat factor, d for a division, c for a
 * cavalry corps or hq. `changes` are laid over the scenario. JSON is written with ' for ". */
Game *game_new(const char *units, const char *changes);

/* The same on the shipped map, and with NULL for `units` the shipped game. */
Game *game_on_the_marne(const char *units, const char *changes);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

void game_order(Game *game, const char *side, const char *text);
gboolean game_refuses(Game *game, const char *side, const char *text);
void game_die(Game *game, const char *purpose, const char *subject, int value);

/* The three dice of the Allies' attack on a hex. */
void game_dice(Game *game, const char *hex, int attacker, int defender, int combat);
void game_rule(Game *game, const char *text);

/* Plays a turn, with these orders (or NULL) for the Allies. */
void game_play(Game *game, const char *orders);

/* Plays until that many turns are done. The event die shows 1, which moves no points. */
void game_skip_to(Game *game, int played);

Entity *game_unit(const Game *game, const char *name);
Entity *game_side(const Game *game, const char *id);

/* Its hex, its box, "waiting" or "gone". */
const char *game_where(const Game *game, const char *name);

/* The arguments of the last turn's first event of that name, or NULL. */
json_t *game_event(const Game *game, const char *name);
int game_told(const Game *game, const char *name, const char *argument);

#define assert_at(game, name, where) g_assert_cmpstr(game_where(game, name), ==, where)
#define assert_points(game, side, points)                                                          \
    g_assert_cmpint(entity_get(game_side(game, side), SIDE_POINTS), ==, points)
#define assert_lapsed(game, words)                                                                 \
    g_assert_nonnull(                                                                              \
        strstr(json_string_value(json_object_get(game_event(game, "lapsed"), "why")), words))

void add_movement_tests(void);
void add_combat_tests(void);
void add_day_tests(void);
