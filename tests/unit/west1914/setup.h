/* game.h - a small game under the 1914 rules, for tests.
 *
 * The map is 11 by 11. The allies hold Town, at 0606, whose neighbours from the north clockwise are
 * 0605, 0706, 0707, 0607, 0507 and 0506. Their home is 0611, and the Germans' 0601. JSON is written
 * with ' for ". Games are played open unless the changes say otherwise. */
#pragma once
#include "engine/turn.h"

typedef struct {
    World *world;
    GPtrArray *queue;
    GPtrArray *rulings;
    gint64 last_order;
} Front;

/* `units` is the inside of a list, with a comma after each. `changes` is the inside of an object
 * that is laid over the scenario. NULL on a fault. */
Board *front_read(const char *units, const char *changes, GError **error);
Front *front_new(const char *units, const char *changes);
void front_free(Front *front);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Front, front_free)

/* Returns the reasons for any lines that were refused. */
char *front_try(Front *front, const char *side, const char *text);
void front_order(Front *front, const char *side, const char *text);
void front_rule(Front *front, const char *text);

/* Fixes the dice of a German attack on Town. */
void front_dice(Front *front, int white, int red, int green);

/* Gives the Germans' orders, and plays the turn. */
void front_play(Front *front, const char *orders);

Entity *front_unit(const Front *front, const char *name);
const char *front_forts(const Front *front);

/* Checks "0606 N 5-8-3", or "gone". */
#define assert_unit(front, name, expected)                                                         \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *found = front_describe(front, name);                                      \
        g_assert_cmpstr(found, ==, expected);                                                      \
    }                                                                                              \
    G_STMT_END
char *front_describe(const Front *front, const char *name);

/* The first event of that name must have these arguments (the inside of an object). NULL asserts
 * that there is none. */
void assert_among(const GPtrArray *events, const char *name, const char *args);
#define assert_event(front, name, args) assert_among((front)->world->events, name, args)

#define PIECE(name, side, type, hex, facing, more)                                                 \
    "{'name':'" name "','side':'" side "','type':'" type "','hex':'" hex "','facing':'" facing     \
    "'" more "},"
#define GERMAN(name, type, hex, facing) PIECE(name, "germans", "German " type, hex, facing, "")
#define FRENCH(name, type, hex, facing) PIECE(name, "allies", "French " type, hex, facing, "")

/* Three reserve corps, 15 in all, north of Town and facing it; and Town's garrison. */
#define THREE                                                                                      \
    GERMAN("Anton", "R", "0605", "S")                                                              \
    GERMAN("Berta", "R", "0605", "S") GERMAN("Caesar", "R", "0605", "S")
#define STORM "Anton, Berta and Caesar attack Town"
#define GARRISON(facing) FRENCH("Xavier", "R", "0606", facing) FRENCH("Yvonne", "T", "0606", facing)
#define ROUGH "'map':{'terrain':{'rough':['0606']}}"

void add_combat_tests(void);
void add_fort_tests(void);
void add_frame_tests(void);
