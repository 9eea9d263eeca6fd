#include "rules/free/free.h"

#include "rules/free/events.h"
#include "rules/free/tables.h"
#include "rules/free/verbs.h"
#include "rules/free/view/view_rules.h"
#include "rules/free/world/world_rules.h"

static gpointer
read_tables(Field tables)
{
    House *house = house_read_tables(tables);
    house->rules = free_rules;
    house->rules.attributes = house->attributes;
    house->rules.attribute_count = house->attribute_count;
    if (house->courier_speed == 0)
        house->rules.verb_count = VERB_LETTER;
    return house;
}

static const Ruleset *
adapt(gconstpointer tables)
{
    return &((const House *)tables)->rules;
}

const Ruleset free_rules = {
    .id = "free",
    .title = "The scenario's own rules",
    .loss_measure = "per cent of each unit's strength",
    .revision = 1,
    .verbs = house_verbs,
    .verb_count = HOUSE_VERBS,
    .events = house_events,
    .event_count = HOUSE_EVENTS,
    .scenario_fields = (const char *const[]){"objectives", NULL},
    .tables_resource = "server/rules/free/tables.json",
    .read_tables = read_tables,
    .free_tables = house_free_tables,
    .adapt = adapt,
    .world = &(const WorldRules){.load = house_load,
                                 .open = house_open,
                                 .adjudicate = house_adjudicate,
                                 .upkeep = house_upkeep,
                                 .perceive = house_perceive,
                                 .victory = house_victory},
    .view = &(const ViewRules){.check = house_check,
                               .forecast = house_forecast,
                               .odds = house_odds,
                               .staff = house_staff,
                               .examples = house_examples},
};
