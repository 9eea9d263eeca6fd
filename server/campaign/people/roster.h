/* roster.h - who plays: joining, and keeping a person's details. */
#pragma once
#include "campaign/core/seat.h"

enum {
    ROSTER_MAX_NAME = 80, /* characters */
};

/* Someone, and the place that he is to have. That is given by one of `side`, `seat`, `replaces`,
 * `deputy_of`, `split_from` and `observer`; with none of them he is an umpire. */
typedef struct {
    const char *address;
    const char *name; /* NULL: made from the address */
    const char *zone; /* NULL: the home's */

    const char *side;
    const GPtrArray *command; /* names of formations or units; none for a commander-in-chief */
    const char *seat;         /* the name or number of one that the scenario proposes */

    /* Each is a general's address or name. */
    const char *replaces;
    const char *deputy_of;
    const char *split_from; /* who gives up `command` */

    gboolean observer; /* of `side`, or of all sides */
    int delay;         /* in turns */

    gboolean invite; /* he is only asked, and nothing else changes until he accepts */
} Joining;

/* He may be new, invited or an applicant. A player who joins after the start is sent a briefing
 * that catches him up. Whoever is replaced is told, and his key stops working. Returns
 * roster_describe(). */
json_t *roster_join(Campaign *campaign, const Joining *joining, GError **error);

/* Joins an invited person on the terms of his invitation. */
json_t *roster_accept(Campaign *campaign, const Seat *invited, GError **error);

/* Adds one who has asked to join. `name`, which may be NULL, is used if it is a fit one. */
const Seat *roster_add_applicant(Campaign *campaign, const char *address, const char *name,
                                 const char *note, GError **error);

/* Takes out whoever has that address, or the general of that name, and tells him unless he is an
 * applicant. A general's seat passes to his deputy, or falls vacant (campaign/people/succession.h).
 * Returns his "name", and for a general whoever is his "heir". */
json_t *roster_leave(Campaign *campaign, const char *who, GError **error);

/* What is NULL or FALSE stays as it is. */
typedef struct {
    const char *name;
    const char *zone;
    const char *quiet; /* hours, as common/time/local_time.h reads them */
    const char *add_address;
    const char *main_address; /* added, unless he has it */
    const char *remove_address;
    gboolean new_key; /* he is sent a mail that carries it, and the old one stops working */
} Amendment;

json_t *roster_amend(Campaign *campaign, const char *address, const Amendment *amendment,
                     GError **error);

/* A list of everyone, with how far each general has got in the turn. It holds no keys. */
json_t *roster_list(Campaign *campaign, GError **error);

/* One of them, as he now stands in the store. */
json_t *roster_describe(Campaign *campaign, gint64 person, GError **error);

/* "allies, VIII Corps", "umpire", "observer of all sides, 2 turns late". */
char *roster_post(Campaign *campaign, const Seat *seat, const Board *board);

/* The address, normalised, if nobody in the campaign has it. */
char *roster_free_address(Campaign *campaign, const char *text, GError **error);

/* Either may be NULL. */
gboolean roster_check_details(const char *name, const char *zone, GError **error);

/* For a general: the turn, and how far the "generals" of his own side have got. */
json_t *roster_of_side(Campaign *campaign, const Seat *seat, GError **error);
