/* roster.h - who plays: joining, and keeping a person's details. */
#pragma once
#include "campaign/campaign.h"

enum {
    ROSTER_MAX_NAME = 80, /* characters */
};

typedef struct {
    const char *address;
    const char *side; /* NULL for an umpire */
    const char *name; /* NULL: made from the address */
    const char *zone; /* NULL: the home's */
    json_t *command;  /* a list of names of formations or units; none for a commander-in-chief */
} Joining;

/* A general who joins after the start is sent a briefing. */
json_t *roster_join(Campaign *campaign, const Joining *joining, GError **error);

/* What is NULL or FALSE stays as it is. */
typedef struct {
    const char *name;
    const char *zone;
    const char *quiet; /* hours, as common/wall.h reads them */
    const char *add_address;
    const char *main_address; /* added, unless he has it */
    const char *remove_address;
    gboolean new_key; /* he is sent a mail that carries it, and the old one stops working */
} Amendment;

json_t *roster_amend(Campaign *campaign, const char *address, const Amendment *amendment,
                     GError **error);

/* A list of everyone, with how far each general has got in the turn. It holds no keys. */
json_t *roster_list(Campaign *campaign, GError **error);
