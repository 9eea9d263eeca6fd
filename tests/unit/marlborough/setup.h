/* setup.h - a small war under Marlborough's rules, played by the real parser and engine.
 *
 * The practice map is a clear strip of 5 by 20 hexes, and it is June. The Allies hold Home (0301,
 * 3 SP), and the French Fort (0505, 2 SP) and Base (0320, 3 SP). Home and Base are worth 50 to
 * their holders and have primary magazines. A test is named for its row of the rules page. */
#pragma once
#include "rules/marlborough/combat.h"
#include "tests/unit/game.h"

/* `units` is a list parted by ";", each as "NAME NATION HEX SP [JSON fields]". NATION is f, b, d or
 * a, and a train has 0 SP. Any other unit is an army under a leader of its own name, who always
 * activates, has no modifier, and neither intercepts nor retreats. `changes` are laid over the
 * scenario. JSON is written with ' for ". In the first, supply reaches the whole map. */
Game *war_new(const char *units, const char *changes);
Game *war_hungry(const char *units, const char *changes);
Game *war_shipped(void);

/* The faults of such a scenario, which must have some. */
char *war_faults(const char *units, const char *changes);

/* Changes: more fields for the Allies and the French; and a river across column 3. */
#define SIDES(allies, french)                                                                      \
    "'sides':[{'id':'allies','name':'Allies'" allies "},"                                          \
    "{'id':'french','name':'French','french':true" french "}]"
#define RIVER(name) "'rivers':[{'name':'" name "','edges':[['0310','0311']]}]"
#define FORT_IS_ALLIED "'control':{'allies':['Home','Fort'],'french':['Base']}"

/* Fix a die, and the total of two, that are rolled for a unit or side. `hex` may be NULL. */
void war_die(Game *game, const char *purpose, const char *hex, const char *name, int value);
void war_dice(Game *game, const char *purpose, const char *hex, const char *name, int total);

/* The two sides' dice in a battle, in which every leader is safe and no rout is recovered from. */
void war_battle(Game *game, const char *hex, const char *attacker, int attack, int defence);

/* Each plays a turn, with these orders for that side. */
void allies_play(Game *game, const char *orders);
void french_play(Game *game, const char *orders);

/* Spends a turn in putting a unit before the walls of Fort: one that starts there would hold it. */
void war_invest(Game *game, const char *unit);

/* What the staff would order for the whole of a side. */
char *war_staff(const Game *game, const char *side);

gboolean war_has_work(const Game *game, const char *side, int work, const char *hex);

#define assert_held(game, place, side) g_assert_cmpstr(game_find(game, place)->owner->id, ==, side)
#define assert_forecast(game, order, words)                                                        \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *said = game_forecast(game, "allies", order);                              \
        assert_contains(said, words);                                                              \
    }                                                                                              \
    G_STMT_END

void add_march_tests(void);
void add_battle_tests(void);
void add_fortress_tests(void);
void add_order_tests(void);
void add_year_tests(void);
void add_solitaire_tests(void);
void add_plan_tests(void);
