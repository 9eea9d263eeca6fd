/* places.h - an index of a Board's places, and the reading of a place or hex from text.
 *
 * A place is found by its name, by a start of it that no other shares, or without its article. A
 * slip is mended only where one place is near. A contact's label means the hex where it was seen.
 */
#pragma once
#include "orders/names/names.h"
#include "orders/text/words.h"

typedef struct Places Places;

typedef struct {
    Hex hex;               /* HEX_NONE if it could not be read */
    const Token *end;      /* after the words taken, or those at fault */
    const Entity *contact; /* if it was given by its label */
} PlaceMatch;

Places *places_new(const Board *board);
void places_free(Places *places);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Places, places_free)

/* The length of the hex or correctly spelt name that starts at `at`, or 0. */
guint places_match(const Places *places, const Token *at, const Token *end);

/* Reads "Avranches", "hex 09.05" or "Avranches (0905)" from a span that is not empty. An unknown
 * name is taken to run to `stop`. What was mended is said in a sentence added to `notes`; where
 * that is NULL nothing is mended. */
PlaceMatch places_read(Places *places, const Token *at, const Token *stop, const Token *end,
                       GString *notes, GError **error);

/* The ruleset's words, with the names on this Board: sections "map_river", "map_road" and
 * "map_region", whose keys are indexes into the Map's rivers, roads and labels, and "board_side",
 * whose keys are ids. */
const Words *places_words(Places *places);

/* The names of the Board's contacts. */
Names *places_contacts(Places *places);

/* How many names have been compared so far, as a measure of work; and adding other work to it. */
guint64 places_effort(const Places *places);
void places_spend(Places *places, guint effort);

/* TRUE if the token has the shape of a hex's number, on the map or not. */
gboolean token_is_hex(const Token *token);
