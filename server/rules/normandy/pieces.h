/* pieces.h - the kinds of piece and their strength, on any Board. A "force" is any piece but a
 * commander. */
#pragma once
#include "engine/model/pieces.h"
#include "rules/normandy/tables.h"

enum {
    BRIGADES_IN_DIVISION = 3,
    FULL_DIVISION = 100 * BRIGADES_IN_DIVISION, /* the weight of one */
};

static inline Arm
piece_arm(const Entity *piece)
{
    return (Arm)entity_get(piece, ATTR_TYPE);
}

static inline gboolean
piece_is_force(const Entity *piece)
{
    return piece_arm(piece) != ARM_COMMANDER;
}

gboolean piece_is_division(const Entity *piece);

/* Its size in brigades, whatever its strength: what it takes of a road or a ship. */
int piece_brigades(const Entity *piece);
int pieces_brigades(const GPtrArray *pieces);

/* Size times strength, on the scale of FULL_DIVISION. */
int piece_weight(const Entity *piece);
int pieces_weight(const GPtrArray *pieces);

/* TRUE if that weight is "division strength", which stops marches and cuts lines. */
gboolean weight_is_division(const Board *board, int weight);

/* Fatigued, exhausted or unsupplied: one less experience, and no forced march. */
gboolean piece_is_weary(const Entity *piece);

static inline gboolean
piece_is_airborne(const Entity *piece)
{
    return piece_arm(piece) == ARM_AIRBORNE;
}

/* TRUE if it has been unsupplied so long that it moves at half rate. */
gboolean piece_lacks_fuel(const Entity *piece);

/* Retiring or in garrison, and so deaf to orders to move. */
gboolean piece_is_deaf(const Entity *piece);

/* NULL for a piece outside any corps. */
Entity *piece_corps(const Entity *piece);

/* pieces_at(), without commanders. */
GPtrArray *forces_at(const Board *board, const Entity *side, Hex hex);

/* The first division, or NULL. */
Entity *pieces_division(const GPtrArray *pieces);

/* The hex with most of a unit's or formation's weight; HEX_NONE if none of it is on the map. */
Hex main_body(const Entity *force);

/* The recon rating of forces, or of contacts, that stand together. */
int recon_rating(const Board *board, const GPtrArray *pieces);

/* TRUE if the hex has a place of that side's with that attribute (ATTR_PORT, ATTR_AIRFIELD). */
gboolean side_holds(const Entity *side, Hex hex, int attribute);
gboolean side_holds_fortress(const Entity *side, Hex hex);

/* For events: a list of names. Pieces that are the whole of `whole` (which may be NULL) or of one
 * formation under it go by that formation's name. */
json_t *pieces_names(const GPtrArray *pieces, const Entity *whole);
