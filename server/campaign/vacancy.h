/* vacancy.h - works out the place that a Joining asks for, and changes nothing. */
#pragma once
#include "campaign/roster.h"

typedef struct {
    Seat seat;       /* with its role, but no person; its id is 0 if it is a new one */
    Seat *principal; /* whom he replaces, deputises for or splits from; may be NULL */
    json_t *kept;    /* the command that is left to a general who is split from */
} Vacancy;

/* Clear the vacancy whether or not this succeeds. */
gboolean vacancy_find(Campaign *campaign, const Joining *joining, Vacancy *vacancy, GError **error);
void vacancy_clear(Vacancy *vacancy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Vacancy, vacancy_clear)
