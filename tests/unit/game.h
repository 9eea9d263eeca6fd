/* game.h - a game in memory, for the tests of any ruleset, played by order text and loaded dice.
 *
 * Orders pass through the real parser, check and forecast, and the World through storage after each
 * turn. A side is given by its id, and NULL is the umpire. JSON is written with ' for ". A call
 * fails the test if it cannot do as it is asked. Each folder's setup.h has its own maps and units.
 */
#pragma once
#include "engine/model/pieces.h"
#include "engine/turn/turn.h"

typedef struct {
    World *world;
    GPtrArray *queue;   /* of Order, for the coming turn */
    GPtrArray *rulings; /* of Ruling, likewise */
    char *seed;
    gint64 last_order;
    char *question_key;              /* where the last turn stopped, or NULL */
    void (*check)(const Turn *turn); /* what must hold after every turn; may be NULL */
} Game;

/* The object with that inside; and the same laid over another, key by key at every depth. */
json_t *quoted_object(const char *format, ...) G_GNUC_PRINTF(1, 2);
void quoted_overlay(json_t *object, const char *inside);

/* Both take the scenario. game_read() returns its opening Board, or NULL and its faults. */
Board *game_read(json_t *scenario, GError **error);
Game *game_start(json_t *scenario, const char *seed);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* Each queues the lines that are accepted. They return the others, with the reasons; return whether
 * there are no others; and require that there are none. */
char *game_try(Game *game, const char *side, const char *text);
gboolean game_accepts(Game *game, const char *side, const char *text);
void game_order(Game *game, const char *side, const char *text);

/* The one order in the text, or NULL; and the queuing of an order, if the rules allow it. */
Order *game_parse(const View *view, const char *text);
gboolean game_offer(Game *game, const View *view, Order *order, GError **error);

/* The forecast, in words, of an order that is not queued. */
char *game_forecast(const Game *game, const char *side, const char *text);

/* Rulings for the coming turn: as the umpire would write one, and what one die shows. */
void game_rule(Game *game, const char *text);
void game_die(Game *game, const char *purpose, const char *subject, int value);

/* Plays a turn. FALSE, with nothing changed but question_key, if it stops for the umpire. */
gboolean game_turn(Game *game);
/* Plays that many, none of which may stop. */
void game_play(Game *game, int turns);

/* An entity of the true Board, by its id, name or first nickname. Units are tried first. */
Entity *game_find(const Game *game, const char *name);
int game_get(const Game *game, const char *name, int attribute);
/* Its hex's name, its box, "waiting" or "gone". */
const char *game_where(const Game *game, const char *name);

/* The arguments, borrowed, of the last turn's first such event that the side is told, or NULL; and
 * a number among them. */
json_t *game_event(const Game *game, const char *side, const char *name);
int game_told(const Game *game, const char *side, const char *name, const char *argument);

/* All that the side was told of the last turn, in words. */
char *game_news(const Game *game, const char *side);

#define assert_at(game, name, where) g_assert_cmpstr(game_where(game, name), ==, where)
#define assert_has(game, name, attribute, value)                                                   \
    g_assert_cmpint(game_get(game, name, attribute), ==, value)
#define assert_contains(text, words) check_contains(text, words, TRUE, G_STRLOC)
#define assert_told(game, side, words) check_news(game, side, words, TRUE, G_STRLOC)
#define assert_not_told(game, side, words) check_news(game, side, words, FALSE, G_STRLOC)
/* The one order in the text is read, and the rules refuse it in words that include `reason`. */
#define assert_refused(game, side, text, reason) check_refusal(game, side, text, reason, G_STRLOC)
/* The first event of that name has these arguments (the inside of an object), among others. With
 * NULL for them, there is no such event. */
#define assert_among(events, name, args) check_event(events, name, args, G_STRLOC)
#define assert_event(game, name, args) assert_among((game)->world->events, name, args)

void check_contains(const char *text, const char *words, gboolean expected, const char *where);
void check_news(const Game *game, const char *side, const char *words, gboolean expected,
                const char *where);
void check_refusal(Game *game, const char *side, const char *text, const char *reason,
                   const char *where);
void check_event(const GPtrArray *events, const char *name, const char *args, const char *where);
