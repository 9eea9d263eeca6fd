/* game.h - small campaigns on the map of `crossroads`, played with real order text.
 *
 * A good road runs along row 5, and poor ones along rows 2 (from 0502) and 9 (0509 to 1309) and
 * down columns 5 and 13. A river between columns 11 and 12 is bridged by the three rows. The depots
 * are at 0105 and 2405, and each side has a brigade at home, so that it is never left with none.
 * JSON is written with single quotes. */
#pragma once
#include "engine/turn.h"
#include "rules/normandy/pieces.h"

#define UNIT(side, name, type, hex, more)                                                          \
    "{'side':'" side "','name':'" name "','type':'" type "','hex':'" hex "'" more "},"
#define ALLIED(name, type, hex, more) UNIT("allies", name, type, hex, more)
#define GERMAN(name, type, hex, more) UNIT("germans", name, type, hex, more)
#define IN(formation) ",'parent':'" formation "'"
#define STRENGTH(percent) ",'strength':" #percent
#define BRIGADE ",'size':'brigade'"

typedef struct {
    World *world;
    GPtrArray *queue, *rulings;
    char *seed;
    gint64 last_id;
} Game;

/* `fields` are laid over the scenario's, and may be "". Under 'allies' and 'germans' go fields of
 * the sides. */
json_t *game_scenario(const char *units, const char *fields, GError **error);
Game *game_new(const char *units, const char *fields);

/* Takes the scenario. */
Game *game_start(json_t *scenario, const char *seed);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* Queues orders, all of which must be accepted. */
void allies(Game *game, const char *text);
void germans(Game *game, const char *text);

/* Queues an order if the rules allow it. */
gboolean game_offer(Game *game, const View *view, Order *order, GError **error);

/* The one order in the text must be refused, in words that include `reason`. */
void assert_refused(Game *game, const char *side, const char *text, const char *reason);

/* The one order in the text, or NULL. */
Order *game_parse(const View *view, const char *text);

/* The forecast of an order that is not queued, in words. */
char *game_forecast(Game *game, const char *side, const char *text);

void game_override(Game *game, const char *text);

/* Fixes the dice of the first battle in a hex. */
void game_throw(Game *game, const char *hex, int dice);

/* Plays turns, storing and reloading the World after each, and checks what must always hold. */
void game_play(Game *game, int turns);

/* An entity of the true Board, by name. */
Entity *named(const Game *game, const char *name);

/* All that a side (or with NULL the umpire) was told of the last turn, in words. */
char *game_news(const Game *game, const char *side);

/* The best level at which a side has a contact in the hex; 0 for none. */
int contact_level(const Game *game, const char *side, Hex hex);

void check_news(const Game *game, const char *side, const char *words, gboolean expected, int line);
void check_contains(const char *text, const char *words, gboolean expected, int line);

#define assert_at(game, name, where) g_assert_cmpint(named(game, name)->hex, ==, where)
#define assert_has(game, name, attribute, value)                                                   \
    g_assert_cmpint(entity_get(named(game, name), attribute), ==, value)
#define assert_gone(game, name) g_assert_cmpint(named(game, name)->presence, ==, PRESENCE_GONE)
#define assert_told(game, side, words) check_news(game, side, words, TRUE, __LINE__)
#define assert_not_told(game, side, words) check_news(game, side, words, FALSE, __LINE__)
#define assert_contains(text, words) check_contains(text, words, TRUE, __LINE__)

void add_order_tests(void);
void add_march_tests(void);
void add_battle_tests(void);
void add_supply_tests(void);
void add_air_tests(void);
void add_campaign_tests(void);
void add_property_tests(void);
