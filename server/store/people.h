/* people.h - a campaign's seats, and the people who fill them. See store/store.h. */
#pragma once
#include "store/store.h"

typedef enum {
    ROLE_GENERAL,
    ROLE_UMPIRE,
    ROLE_DEPUTY, /* shares a general's seat */
    ROLE_OBSERVER,
    ROLE_INVITED,
    ROLE_APPLICANT, /* is sent no mail, since anyone may have written in his name */
    ROLE_GONE,      /* has left or been replaced: he has no address, and his key is void */
} Role;

/* Among a player's terms, true if he wants the full report in the body of the mail. */
#define TERM_FULL_REPORTS "full_reports"

/* A seat and one person in it. What he may do follows from his role, never from `side`. */
typedef struct {
    gint64 id;
    gint64 campaign;
    const char *side;   /* NULL for all but generals, deputies and the observers of one side */
    GPtrArray *command; /* entities' ids; empty or NULL for a commander-in-chief */
    int delay;          /* how many turns late an observer reads */
    int heard;          /* the last turn in which its general or a deputy wrote */
    int missed;         /* turns running in which neither has */
    int relieved;       /* the turn from which others have had his troops; 0 while he has them */
    gboolean vacant;    /* its general has left */

    gint64 person;
    Role role;
    json_t *terms; /* what he is invited to, or has asked for; may be NULL */
    const char *name;
    const char *address;  /* the main one */
    GPtrArray *addresses; /* all of them */
    const char *zone;     /* may be NULL */
    const char *quiet;    /* his quiet hours; NULL for the usual ones */
    const char *key;
    const char *bounce; /* why mail to him fails; may be NULL */
} Seat;

/* Adds a seat with nobody in it, and sets seat->id. */
void store_add_seat(Store *store, Seat *seat);
void store_save_seat(Store *store, const Seat *seat);

/* Adds a person to seat->id, with his main address, and sets seat->person. */
void store_add_person(Store *store, Seat *seat);

/* Saves which seat he is in, his role and his terms. One who is gone loses his addresses. */
void store_save_role(Store *store, const Seat *seat);

/* Saves the name, main address, zone, quiet hours, key and bounce. */
void store_save_person(Store *store, const Seat *seat);

void store_add_address(Store *store, const Seat *seat, const char *address);
void store_remove_address(Store *store, const Seat *seat, const char *address);

/* The generals and umpires, by seat; of these, the umpires are those with no side. */
const GPtrArray *store_seats(Store *store, gint64 campaign);

/* Everyone, in every role, by seat. */
const GPtrArray *store_people(Store *store, gint64 campaign);

/* In every campaign. */
const GPtrArray *store_seats_at(Store *store, const char *address);

/* With whoever holds it, or last held it. */
Seat *store_seat(Store *store, gint64 id);

/* With the person in it from whom that receipt came, even if he has since gone; or failing one, as
 * store_seat(). */
Seat *store_author(Store *store, gint64 seat, gint64 receipt);

Seat *store_seat_by_key(Store *store, const char *key);
Seat *store_seat_of_person(Store *store, gint64 person);

/* Advances the count of mail written to a person, and returns it. */
int store_count_letter(Store *store, gint64 person);
