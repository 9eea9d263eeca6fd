#include "rules/marlborough/tables.h"

static int
number(Field tables, const char *key)
{
    return field_int(field_require(field_get(tables, key)), 0, 200, 0);
}

static void
numbers(Field tables, const char *key, int *values, size_t count)
{
    Field list = field_get(tables, key);
    if (field_count(list) != count) {
        field_fault(list, "give %zu numbers", count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        values[i] = field_int(field_item(list, i), 0, 99, 0);
}

gpointer
marl_read_tables(Field field)
{
    MarlTables *tables = g_new0(MarlTables, 1);
    tables->solitaire = field_bool(field_get(field, "solitaire"), FALSE);
    tables->summer_mp = number(field, "summer_mp");
    tables->winter_mp = number(field, "winter_mp");
    tables->train_summer_mp = number(field, "train_summer_mp");
    tables->train_winter_mp = number(field, "train_winter_mp");
    tables->rough_mp = number(field, "rough_mp");
    tables->minor_river_mp = number(field, "minor_river_mp");
    tables->major_river_mp = number(field, "major_river_mp");
    tables->siege_mp = number(field, "siege_mp");
    tables->line_mp = number(field, "line_mp");
    tables->works_mp = number(field, "works_mp");
    tables->reaction_mp = number(field, "reaction_mp");
    tables->rout_mp = number(field, "rout_mp");
    tables->sight_mp = number(field, "sight_mp");
    tables->supply_mp = number(field, "supply_mp");
    tables->percent_per_pip = number(field, "percent_per_pip");
    tables->most_pips = number(field, "most_pips");
    tables->rout_percent = number(field, "rout_percent");
    tables->pursuit_percent = number(field, "pursuit_percent");
    tables->siege_points_per_sp = number(field, "siege_points_per_sp");
    tables->stacking = number(field, "stacking");
    tables->train_stacking = number(field, "train_stacking");
    tables->forage_percent = number(field, "forage_percent");
    tables->winter_percent = number(field, "winter_percent");
    tables->largest_detachment = number(field, "largest_detachment");
    tables->least_british = number(field, "least_british");
    tables->most_lines = number(field, "most_lines");
    tables->most_strongpoints = number(field, "most_strongpoints");
    tables->upkeep_cost = number(field, "upkeep_cost");
    tables->sp_cost = number(field, "sp_cost");
    tables->train_cost = number(field, "train_cost");
    tables->fortress_points = number(field, "fortress_points");
    tables->rout_points = number(field, "rout_points");
    numbers(field, "siege_progress", tables->siege_progress, G_N_ELEMENTS(tables->siege_progress));
    numbers(field, "siege_losses", tables->siege_losses, G_N_ELEMENTS(tables->siege_losses));
    numbers(field, "detachments", tables->detachments, G_N_ELEMENTS(tables->detachments));
    numbers(field, "trains", tables->trains, G_N_ELEMENTS(tables->trains));
    numbers(field, "primary_magazines", tables->primary_magazines,
            G_N_ELEMENTS(tables->primary_magazines));
    numbers(field, "secondary_magazines", tables->secondary_magazines,
            G_N_ELEMENTS(tables->secondary_magazines));
    tables->major_rivers = g_ptr_array_new_with_free_func(g_free);
    Field rivers = field_get(field, "major_rivers");
    size_t count = field_count(rivers);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(tables->major_rivers, g_strdup(field_text(field_item(rivers, i), "")));
    return tables;
}

void
marl_free_tables(gpointer tables)
{
    g_ptr_array_unref(((MarlTables *)tables)->major_rivers);
    g_free(tables);
}
