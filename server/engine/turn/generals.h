/* generals.h - who commands what in a turn, and what each of them knows.
 *
 * The list of generals is stored with the turn so that it can be played again. A general's troops
 * are those of his command, less any that a general below him commands. */
#pragma once
#include "engine/fog/world.h"

typedef struct {
    char *id;           /* as in Order.author; NULL only if read from a malformed record */
    char *side;         /* likewise */
    GPtrArray *command; /* the ids of his formations and units, or of his side */
    gboolean relieved;  /* he is passed over when others' troops are worked out */
} General;

/* It copies the texts. His command is empty, and frees the ids that are added to it. */
General *general_new(const char *id, const char *side, gboolean relieved);
void general_free(General *general);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(General, general_free)

/* A list of General, as drafts and records keep it. Whatever is malformed is read as absent. */
GPtrArray *general_list_from_json(const json_t *json);
json_t *general_list_to_json(const GPtrArray *list);

/* A new set of the ids, borrowed from the Board, of one general's units and formations. */
GHashTable *general_troops(const GPtrArray *generals, const General *general, const Board *board);

/* TRUE if the order is to any of those troops, or to a formation that has some of them. */
gboolean troops_are_ordered(GHashTable *troops, const Board *board, const Order *order);

/* His View under FOG_COMMANDER (see engine/turn/command_view.h). Its carried orders are those that
 * he gave, and those to any part of his command. */
View *general_view(const GPtrArray *generals, const General *general, const World *before,
                   const World *world, const char *seed);

/* The generals, ready for the turn that follows `world`. `before` is as for command_view(). Entries
 * that make no sense on the Board are ignored. */
typedef struct Generals Generals;
Generals *generals_new(GPtrArray *list, const World *before, const World *world, const char *seed);
void generals_free(Generals *generals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Generals, generals_free)

/* What the general of a unit or formation knew as the turn began; the rules may mark the turn's
 * own moves on its Board. It returns `shared` where troops act on their side's knowledge: under
 * another fog, with no general, or with NULL for `generals`. */
const View *generals_view_for(const Generals *generals, const Entity *force, const View *shared);

/* Their list; the general of a unit or formation, or NULL; and under FOG_COMMANDER the events (of
 * Event) of the turn before. */
const GPtrArray *generals_list(const Generals *generals);
const General *generals_commander(const Generals *generals, const Entity *force);
const GPtrArray *generals_last_events(const Generals *generals);

/* TRUE if one of them, who may be NULL, gave the order, and couriers keep it from the others. */
gboolean generals_keep_secret(const Generals *generals, const Board *board, const Order *order);
