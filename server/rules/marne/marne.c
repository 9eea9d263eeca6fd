#include "rules/marne/marne.h"

#include "rules/marne/attributes.h"
#include "rules/marne/tables.h"
#include "rules/marne/vocabulary.h"

const Ruleset marne_rules = {
    .id = "marne",
    .title = "The Marne, 1914",
    .loss_measure = "1 to break a side's units, or 0 to spare them",
    .revision = 1,
    .attributes = marne_attributes,
    .attribute_count = MARNE_ATTRIBUTES,
    .verbs = marne_verbs,
    .verb_count = MARNE_VERBS,
    .events = marne_events,
    .event_count = MARNE_EVENTS,
    .tables_resource = "server/rules/marne/tables.json",
    .read_tables = marne_read_tables,
    .free_tables = marne_free_tables,
    .world = &marne_world_rules,
    .view = &marne_view_rules,
};
