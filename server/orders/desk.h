/* desk.h - naming things in the umpire's language, where every side's names are in scope. Each
 * reader takes the whole of a span that is not empty. */
#pragma once
#include "orders/names.h"
#include "orders/places.h"

/* Borrows all three. */
typedef struct {
    const Board *board;
    Names *names;
    Places *places;
} Desk;

/* A unit, formation or marker. */
const Entity *desk_read_piece(const Desk *desk, const Token *at, const Token *end, GError **error);

/* A piece, a place, a side or "game". */
const Entity *desk_read_entity(const Desk *desk, const Token *at, const Token *end, GError **error);

Hex desk_read_hex(const Desk *desk, const Token *at, const Token *end, GError **error);

/* NULL if the span, which may be empty, is not a side's name or id. */
const Entity *desk_find_side(const Desk *desk, const Token *at, const Token *end);

/* A name that desk_read_entity() reads as that entity, which may be NULL. */
char *desk_label(const Desk *desk, const Entity *entity);

/* "Avranches (0905)", from a hex's name. */
char *desk_label_hex(const Desk *desk, const char *hex);
