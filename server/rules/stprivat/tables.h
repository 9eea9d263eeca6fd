/* tables.h - the numbers of tables.json. Distances are inches, and times are written 1630. */
#pragma once
#include "engine/board.h"

enum {
    WEARS = 3,
    BANDS = 4,
    RESERVE_ROLLS = 3,
    HILL_TURNS = 6
};

typedef struct {
    gboolean what_if, alternate, tabletop;
    int start, dusk, party_returns, diversion, earliest_diversion;
    int foot, guns, horse, needs[WEARS], leader_range, trench_range;
    int divisor, chassepot, chassepot_long, needle_gun;
    int bands[BANDS], french_guns[BANDS], prussian_guns[BANDS], mitrailleuse[BANDS];
    int rifle_range, rifle_bonus, battery_needs, added_range;
    int charge_stands, cover, flank, margin_a_stand, fall_back, unknown_stands;
    int french_needs[RESERVE_ROLLS], prussian_needs[RESERVE_ROLLS], easiest, early_needs,
        early_cost, keep_off;
    int score_stands, brigade, hill_range, hill_from, hill[HILL_TURNS], two_places, three_places,
        road_to_metz;
    int day_sight, dusk_sight, cover_sight, crest;
    int assault;
} PrivatTables;

gpointer privat_read_tables(Field field);

static inline const PrivatTables *
privat_tables(const Board *board)
{
    return board->setting->tables;
}
