/* pieces.h - what a piece is and weighs, on any Board. Lists of pieces are GPtrArrays of Entity
 * that own nothing. A "force" is any piece but a commander. */
#pragma once
#include "rules/normandy/tables.h"

enum {
    BRIGADES_IN_DIVISION = 3,
    FULL_DIVISION = 100 * BRIGADES_IN_DIVISION, /* the weight of one */
};

static inline void
entity_add(Entity *entity, int attribute, int amount)
{
    entity_set(entity, attribute, entity_get(entity, attribute) + amount);
}

/* An empty GArray of Hex. */
static inline GArray *
hexes_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Hex));
}

static inline Hex
hexes_at(const GArray *hexes, guint index)
{
    return g_array_index(hexes, Hex, index);
}

static inline Hex
hexes_last(const GArray *hexes)
{
    return hexes_at(hexes, hexes->len - 1);
}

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

static inline gboolean
piece_is_on_map(const Entity *piece)
{
    return piece->presence == PRESENCE_ACTIVE && piece->hex != HEX_NONE;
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

/* A new list of one side's units in a hex; and the same without commanders. */
GPtrArray *pieces_at(const Board *board, const Entity *side, Hex hex);
GPtrArray *forces_at(const Board *board, const Entity *side, Hex hex);

/* A new list of the side's units on the map. */
GPtrArray *pieces_on_map(const Entity *side);

/* Splits pieces into a new list of lists, one for each hex, in the order first met. */
GPtrArray *pieces_by_hex(const GPtrArray *pieces);

gboolean pieces_have(const GPtrArray *pieces, const Entity *piece);

/* The first with that attribute not 0, or NULL. */
Entity *pieces_find(const GPtrArray *pieces, int attribute);

/* The first division, or NULL. */
Entity *pieces_division(const GPtrArray *pieces);

/* A new list of the pieces that pass a test. */
GPtrArray *pieces_where(const GPtrArray *pieces, gboolean (*test)(const Entity *));

/* A new list of the same pieces on another Board, but for any that it lacks. */
GPtrArray *pieces_on(const Board *board, const GPtrArray *pieces);

/* A new list of one piece. */
GPtrArray *pieces_of_one(const Entity *piece);

/* The hex of the first of some pieces. */
static inline Hex
pieces_hex(const GPtrArray *pieces)
{
    return ((const Entity *)pieces->pdata[0])->hex;
}

/* The hex with most of a unit's or formation's weight; HEX_NONE if none of it is on the map. */
Hex main_body(const Entity *force);

/* The recon rating of forces, or of contacts, that stand together. */
int recon_rating(const Board *board, const GPtrArray *pieces);

Entity *side_enemy(const Entity *side);

/* TRUE if the hex has a place of that side's with that attribute (ATTR_PORT, ATTR_AIRFIELD). */
gboolean side_holds(const Entity *side, Hex hex, int attribute);
gboolean side_holds_fortress(const Entity *side, Hex hex);

/* For events: a list of names. Pieces that are the whole of `whole` (which may be NULL) or of one
 * formation under it go by that formation's name. */
json_t *pieces_names(const GPtrArray *pieces, const Entity *whole);
