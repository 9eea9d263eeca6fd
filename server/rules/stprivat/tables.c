#include "rules/stprivat/tables.h"

static int
number(Field group, const char *key, int least)
{
    return field_int(field_require(field_get(group, key)), least, 999, least);
}

static int
time_of_day(Field group, const char *key)
{
    Field field = field_require(field_get(group, key));
    int time = field_int(field, 0, 2330, 0);
    if (time % 100 != 0 && time % 100 != 30)
        field_fault(field, "must be on the hour or the half hour, as 1630");
    return time;
}

static void
row(Field group, const char *key, int *numbers, size_t length)
{
    Field list = field_get(group, key);
    if (field_count(list) != length) {
        field_fault(list, "must have %zu entries", length);
        return;
    }
    for (size_t i = 0; i < length; i++)
        numbers[i] = field_int(field_require(field_item(list, i)), 0, 999, 0);
}

static void
read_options(PrivatTables *tables, Field group)
{
    tables->what_if = field_bool(field_get(group, "what_if"), FALSE);
    tables->alternate = field_bool(field_get(group, "alternate"), FALSE);
    tables->tabletop = field_bool(field_get(group, "tabletop"), FALSE);
}

static void
read_clock(PrivatTables *tables, Field group)
{
    tables->start = time_of_day(group, "start");
    tables->dusk = time_of_day(group, "dusk");
    tables->party_returns = time_of_day(group, "party_returns");
    tables->diversion = time_of_day(group, "diversion");
    tables->earliest_diversion = time_of_day(group, "earliest_diversion");
}

static void
read_move(PrivatTables *tables, Field group)
{
    tables->foot = number(group, "foot", 0);
    tables->guns = number(group, "guns", 0);
    tables->horse = number(group, "horse", 0);
    row(group, "needs", tables->needs, G_N_ELEMENTS(tables->needs));
    tables->leader_range = number(group, "leader_range", 0);
    tables->trench_range = number(group, "trench_range", 0);
}

static void
read_fire(PrivatTables *tables, Field group)
{
    tables->divisor = number(group, "divisor", 1);
    tables->chassepot = number(group, "chassepot", 0);
    tables->chassepot_long = number(group, "chassepot_long", 0);
    tables->needle_gun = number(group, "needle_gun", 0);
    row(group, "bands", tables->bands, G_N_ELEMENTS(tables->bands));
    row(group, "french_guns", tables->french_guns, G_N_ELEMENTS(tables->french_guns));
    row(group, "prussian_guns", tables->prussian_guns, G_N_ELEMENTS(tables->prussian_guns));
    row(group, "mitrailleuse", tables->mitrailleuse, G_N_ELEMENTS(tables->mitrailleuse));
}

static void
read_off_table(PrivatTables *tables, Field group)
{
    tables->rifle_range = number(group, "rifle_range", 0);
    tables->rifle_bonus = number(group, "rifle_bonus", 0);
    tables->battery_needs = number(group, "battery_needs", 0);
    tables->added_range = number(group, "added_range", 0);
}

static void
read_charge(PrivatTables *tables, Field group)
{
    tables->charge_stands = number(group, "stands_a_point", 1);
    tables->cover = number(group, "cover", 0);
    tables->flank = number(group, "flank", 0);
    tables->margin_a_stand = number(group, "margin_a_stand", 1);
    tables->fall_back = number(group, "fall_back", 0);
    tables->unknown_stands = number(group, "unknown_stands", 0);
}

static void
read_reserves(PrivatTables *tables, Field group)
{
    row(group, "french_needs", tables->french_needs, G_N_ELEMENTS(tables->french_needs));
    row(group, "prussian_needs", tables->prussian_needs, G_N_ELEMENTS(tables->prussian_needs));
    tables->easiest = number(group, "easiest", 0);
    tables->early_needs = number(group, "early_needs", 0);
    tables->early_cost = number(group, "early_cost", 0);
    tables->keep_off = number(group, "keep_off", 0);
}

static void
read_score(PrivatTables *tables, Field group)
{
    tables->score_stands = number(group, "stands_a_point", 1);
    tables->brigade = number(group, "brigade", 0);
    tables->hill_range = number(group, "hill_range", 0);
    tables->hill_from = time_of_day(group, "hill_from");
    row(group, "hill", tables->hill, G_N_ELEMENTS(tables->hill));
    tables->two_places = number(group, "two_places", 0);
    tables->three_places = number(group, "three_places", 0);
    tables->road_to_metz = number(group, "road_to_metz", 0);
}

static void
read_sight(PrivatTables *tables, Field group)
{
    tables->day_sight = number(group, "day", 0);
    tables->dusk_sight = number(group, "dusk", 0);
    tables->cover_sight = number(group, "cover", 0);
    tables->crest = number(group, "crest", 0);
}

static void
read_staff(PrivatTables *tables, Field group)
{
    tables->assault = time_of_day(group, "assault");
}

gpointer
privat_read_tables(Field field)
{
    PrivatTables *tables = g_new0(PrivatTables, 1);
    read_options(tables, field_get(field, "options"));
    read_clock(tables, field_get(field, "clock"));
    read_move(tables, field_get(field, "move"));
    read_fire(tables, field_get(field, "fire"));
    read_off_table(tables, field_get(field, "off_table"));
    read_charge(tables, field_get(field, "charge"));
    read_reserves(tables, field_get(field, "reserves"));
    read_score(tables, field_get(field, "score"));
    read_sight(tables, field_get(field, "sight"));
    read_staff(tables, field_get(field, "staff"));
    return tables;
}
