#include "rules/marne/tables.h"

const char *const marne_result_names[] = {"AB", "AR2", "AR1", "NR", "DR1", "DR2", "DB", NULL};

static int
number(Field group, const char *key)
{
    return field_int(field_require(field_get(group, key)), 0, 20, 0);
}

static const char *
words(MarneTables *tables, Field group, const char *key)
{
    return g_string_chunk_insert(tables->texts,
                                 field_text(field_require(field_get(group, key)), ""));
}

static gboolean
has_length(Field list, size_t length)
{
    if (field_count(list) == length)
        return TRUE;
    field_fault(list, "must have %zu entries", length);
    return FALSE;
}

/* Numbers, or with `choices` the indices of words. */
static void
read_row(Field list, const char *const *choices, int *row, size_t length)
{
    if (!has_length(list, length))
        return;
    for (size_t i = 0; i < length; i++) {
        Field item = field_require(field_item(list, i));
        row[i] = choices != NULL ? field_choice(item, choices, 0) : field_int(item, -99, 99, 0);
    }
}

static void
read_combat(MarneTables *tables, Field combat)
{
    tables->cover = number(combat, "cover");
    tables->bridge = number(combat, "bridge");
    tables->reserves = number(combat, "reserves");
    tables->headquarters = number(combat, "headquarters");
    tables->attacker_bombardment = number(combat, "attacker_bombardment");
    tables->defender_bombardment = number(combat, "defender_bombardment");
    read_row(field_get(combat, "columns"), NULL, tables->columns, COMBAT_COLUMNS - 1);
    Field results = field_get(combat, "results");
    if (!has_length(results, COMBAT_ROWS))
        return;
    for (size_t i = 0; i < COMBAT_ROWS; i++)
        read_row(field_item(results, i), marne_result_names, tables->results[i], COMBAT_COLUMNS);
}

static void
read_solitaire(MarneTables *tables, Field solitaire)
{
    tables->marne = words(tables, solitaire, "marne");
    tables->ourcq = words(tables, solitaire, "ourcq");
    tables->grand_morin = words(tables, solitaire, "grand_morin");
    tables->sixth_army = words(tables, solitaire, "sixth_army");
    tables->bef = words(tables, solitaire, "bef");
    tables->fifth_army = words(tables, solitaire, "fifth_army");
    tables->second_army = words(tables, solitaire, "second_army");
    tables->third_army = words(tables, solitaire, "third_army");
    tables->ourcq_hex = words(tables, solitaire, "ourcq_hex");
    tables->sezanne_hex = words(tables, solitaire, "sezanne_hex");
    Field plans = field_get(solitaire, "plans");
    if (!has_length(plans, SITUATIONS))
        return;
    for (size_t i = 0; i < SITUATIONS; i++)
        read_row(field_item(plans, i), marne_plan_names, tables->plans[i], FACES);
}

static void
read_movement(MarneTables *tables, Field movement, Field counters)
{
    tables->slow_ground = field_int(field_get(movement, "slow_ground"), 1, 20, 1);
    tables->road_infantry = number(movement, "road_infantry");
    tables->road_mounted = number(movement, "road_mounted");
    tables->forced = number(movement, "forced");
    tables->out_of_command = number(movement, "out_of_command");
    tables->ford = words(tables, movement, "ford");
    tables->pontoons = number(counters, "pontoons");
    tables->blown_bridges = number(counters, "blown_bridges");
    tables->infantry_divisions = number(counters, "infantry_divisions");
    tables->cavalry_divisions = number(counters, "cavalry_divisions");
}

static void
read_points(MarneTables *tables, Field points, Field events)
{
    tables->most_points = number(points, "most");
    tables->allied_income = number(points, "allied_income");
    tables->german_income = number(points, "german_income");
    tables->air_roll = number(points, "air_roll");
    tables->scouting_roll = number(points, "scouting_roll");
    tables->scouting_range = number(points, "scouting_range");
    tables->cautious_roll = number(events, "cautious_roll");
    tables->cautious_nation = words(tables, events, "cautious_nation");
    read_row(field_get(events, "allied_points"), NULL, tables->allied_event, FACES);
    read_row(field_get(events, "german_points"), NULL, tables->german_event, FACES);
}

gpointer
marne_read_tables(Field field)
{
    MarneTables *tables = g_new0(MarneTables, 1);
    tables->texts = g_string_chunk_new(256);
    Field options = field_get(field, "options");
    tables->alternate = field_bool(field_get(options, "alternate"), FALSE);
    tables->initiative_each_turn = field_bool(field_get(options, "initiative_each_turn"), FALSE);
    tables->weather_each_day = field_bool(field_get(options, "weather_each_day"), FALSE);
    tables->arrivals_by_die = field_bool(field_get(options, "arrivals_by_die"), FALSE);
    read_row(field_get(field, "weather"), marne_attributes[GAME_WEATHER].choices, tables->weather,
             FACES);
    read_row(field_get(field_get(field, "rally"), "rolls"), NULL, tables->rally, FACES);
    read_points(tables, field_get(field, "points"), field_get(field, "events"));
    read_movement(tables, field_get(field, "movement"), field_get(field, "counters"));
    read_combat(tables, field_get(field, "combat"));
    read_solitaire(tables, field_get(field, "solitaire"));
    return tables;
}

void
marne_free_tables(gpointer data)
{
    MarneTables *tables = data;
    g_string_chunk_free(tables->texts);
    g_free(tables);
}
