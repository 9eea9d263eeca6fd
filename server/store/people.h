/* people.h - a campaign's seats, and the people who fill them. See store/store.h. */
#pragma once
#include "store/store.h"

typedef struct {
    gint64 id;
    gint64 campaign;
    const char *side; /* NULL for an umpire */
    json_t *command;  /* a list of entities' ids; empty for a commander-in-chief */

    /* Who fills it. */
    gint64 person;
    const char *name;
    const char *address; /* the main one */
    json_t *addresses;   /* a list of all of them */
    const char *zone;    /* may be NULL */
    const char *quiet;   /* his quiet hours; NULL for the usual ones */
    const char *key;
    const char *bounce; /* why mail to him fails; may be NULL */
} Seat;

/* Adds the seat, its person and his main address, and sets seat->id and seat->person. */
void store_add_seat(Store *store, Seat *seat);

/* Saves the name, main address, zone, quiet hours, key and bounce. */
void store_save_person(Store *store, const Seat *seat);

void store_add_address(Store *store, const Seat *seat, const char *address);
void store_remove_address(Store *store, const Seat *seat, const char *address);

/* In order of joining. */
const GPtrArray *store_seats(Store *store, gint64 campaign);

/* In every campaign. */
const GPtrArray *store_seats_at(Store *store, const char *address);

Seat *store_seat(Store *store, gint64 id);
Seat *store_seat_by_key(Store *store, const char *key);
Seat *store_seat_of_person(Store *store, gint64 person);

/* Advances the count of mail written to a person, and returns it. */
int store_count_letter(Store *store, gint64 person);
