/* battle_list.h - the battles of a draft, each once and in words that take no side. */
#pragma once
#include "campaign/core/campaign.h"
#include "engine/turn/turn.h"

/* A turn's battles as a draft stores them: those fought, and any that wait for the umpire. */
json_t *battle_list_to_json(const Turn *turn);

typedef struct {
    char *text;
    char *where;
    gint64 order;
    json_t *json;
} ListedBattle;

/* Those of the draft in review (of ListedBattle), whose World is given. Each one's JSON has:
 *
 *     number   from 1
 *     text     who attacked whom, and what came of it
 *     args     the same as data; see ENGINE_EVENT_BATTLE
 *     attacking, defending   the "name" of the first unit, and how many "more" there are
 *     where    its hex in words
 *     again    whether the hex has had a battle already, so that no ruling can name this one
 *     waits    whether it is not fought until a question is answered, or the table reports
 *     order    the id of the order that brought it on, or 0
 *     dice     each with the start of the "ruling" that would change it
 *     told     what each side is told: [{"side", "text"}]
 *
 * Where the rules give the umpire an account of their own, it is part of the text and args, and is
 * added (as an Event) to the set `accounts`. Returns NULL for a draft
 * that was stored with no battles, and that the present rules play otherwise. */
GPtrArray *battle_list(Campaign *campaign, const World *world, GHashTable *accounts);
