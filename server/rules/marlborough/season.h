/* season.h - the calendar. Time is counted in half-months from the start of year 0; a turn is one
 * of them, an interphase, or several in winter quarters. */
#pragma once
#include "engine/model/board.h"
#include "rules/marlborough/attributes.h"

enum {
    MARL_HALVES = 24, /* in a year, of which these are the first of spring and of winter: */
    MARL_EARLY_APRIL = 6,
    MARL_EARLY_NOVEMBER = 20,
};

/* The half-month that is open, or being played. */
static inline int
marl_now(const Board *board)
{
    return entity_get(board_game(board), ATTR_HALF);
}

static inline int
marl_year(const Board *board)
{
    return marl_now(board) / MARL_HALVES;
}

static inline gboolean
marl_is_interphase(const Board *board)
{
    return entity_get(board_game(board), ATTR_INTERPHASE);
}

static inline gboolean
marl_is_winter(int half)
{
    return half % MARL_HALVES < MARL_EARLY_APRIL || half % MARL_HALVES >= MARL_EARLY_NOVEMBER;
}

/* The half-month in which an ISO date falls; -1 for any other text. */
int marl_half_of(const char *date);

/* "1702-05-16", and "Late May 1702". */
char *marl_iso_date(int half);
char *marl_date_words(int half);

/* For ViewRules. An interphase begins in the last minute of its year. */
gint64 marl_turn_begins(const Board *board, int turn);
