/* war.h - a small war for tests, on a strip of 5 by 20 hexes. The Allies hold Home (0301) and the
 * French hold Fort (0505) and Base (0320). JSON is written with single quotes. */
#pragma once
#include "engine/turn.h"
#include "rules/marlborough/combat.h"

/* A leader of value 12 always activates. */
#define FORCE(name, side, nation, hex, sp, more)                                                   \
    "{'name':'" name "','side':'" side "','nation':'" nation "','hex':'" hex "','sp':" #sp         \
    ",'leader':'" name "','value':12,'modifier':0,'stance':'firm'" more "}"
#define DUKE(hex, sp, more) FORCE("Duke", "allies", "Dutch", hex, sp, more)
#define MARSHAL(hex, sp, more) "," FORCE("Marshal", "french", "French", hex, sp, more)
#define TRAIN(hex)                                                                                 \
    ",{'name':'Guns','side':'allies','nation':'Dutch','arm':'artillery','with':'Duke','hex':'" hex \
    "'}"

typedef struct {
    World *world;
    GPtrArray *queue;
    GPtrArray *rulings;
    gint64 last_order;
} War;

/* `changes` are fields laid over the scenario. */
War *war_new(const char *units, const char *changes);
void war_free(War *war);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(War, war_free)

Entity *war_find(const War *war, const char *name);
int war_get(const War *war, const char *name, int attribute);
void war_rule(War *war, const char *text);

/* Fixes both of a unit's two dice; one die; and those of a battle, in which no leader falls. */
void war_dice(War *war, const char *purpose, const char *unit, int each);
void war_die(War *war, const char *purpose, const char *prefix, const char *name, int value);
void war_battle(War *war, const char *hex, const char *attacker, int attack, int defence);

/* Queues Allied orders, and is FALSE if any is refused. */
gboolean war_accepts(War *war, const char *orders);
void war_play(War *war, const char *orders);
