/* stprivat.h - Gravelotte and St Privat, as docs/rules/st-privat.md describes them. */
#pragma once
#include "engine/model/ruleset.h"

extern const Ruleset privat_rules;
extern const WorldRules privat_world_rules;
extern const ViewRules privat_view_rules;
extern const PlanRules privat_plan_rules;
