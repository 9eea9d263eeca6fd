/* tables.h - the numbers of tables.json, under the same names. */
#pragma once
#include "engine/board.h"

typedef enum {
    MARL_FRENCH,
    MARL_BRITISH,
    MARL_DUTCH,
    MARL_AUSTRIAN,
    MARL_NATIONS,
} MarlNation;

typedef struct {
    gboolean solitaire;
    int summer_mp;
    int winter_mp;
    int train_summer_mp;
    int train_winter_mp;
    int rough_mp;
    int minor_river_mp;
    int major_river_mp;
    int siege_mp;
    int line_mp;
    int works_mp;
    int reaction_mp;
    int rout_mp;
    int sight_mp;
    int supply_mp;
    int percent_per_pip;
    int most_pips;
    int rout_percent;
    int pursuit_percent;
    int siege_points_per_sp;
    int stacking;
    int train_stacking;
    int forage_percent;
    int winter_percent;
    int largest_detachment;
    int least_british;
    int most_lines;
    int most_strongpoints;
    int upkeep_cost;
    int sp_cost;
    int train_cost;
    int fortress_points;
    int rout_points;
    int siege_progress[6];
    int siege_losses[6];
    int detachments[MARL_NATIONS];
    int trains[MARL_NATIONS];
    int primary_magazines[MARL_NATIONS];
    int secondary_magazines[MARL_NATIONS];
    GPtrArray *major_rivers; /* of char */
} MarlTables;

gpointer marl_read_tables(Field field);
void marl_free_tables(gpointer tables);

static inline const MarlTables *
marl_tables(const Board *board)
{
    return board->setting->tables;
}
