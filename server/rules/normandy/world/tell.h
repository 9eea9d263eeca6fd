/* tell.h - raising the Normandy rules' events. Each call takes its args. */
#pragma once
#include "engine/turn.h"
#include "engine/value.h"
#include "rules/normandy/events.h"
#include "rules/normandy/pieces.h"

static inline json_t *
turn_hex(const Turn *turn, Hex hex)
{
    return hex_to_json(turn->board->grid, hex);
}

/* {"hex": ...} */
json_t *args_at(const Turn *turn, Hex hex);

/* Tells the pieces' side, naming them as "units". With no pieces it tells nothing. */
void tell_pieces(Turn *turn, NormandyEvent type, const GPtrArray *pieces, json_t *args);

/* The same for an event that has no "units". */
void tell_about(Turn *turn, NormandyEvent type, const GPtrArray *pieces, json_t *args);

/* Tells the side of the order being run, and ties the event to the order's subject. */
void tell_author(Turn *turn, NormandyEvent type, json_t *args);

/* That the order being run was not carried out, and why, in a sentence. */
void tell_failure(Turn *turn, const char *reason);

/* The order being run, in words. */
json_t *order_words(const Turn *turn);

/* An entity's name for its own side; and units' names for the enemy, which never show their
 * formations. */
json_t *own_name(const Entity *entity);
json_t *names_for_enemy(const GPtrArray *pieces);
