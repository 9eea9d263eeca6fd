#include "rules/marlborough/world/world_rules.h"

#include "rules/marlborough/world/steps.h"

const WorldRules marl_world_rules = {.load = marl_load,
                                     .open = marl_open,
                                     .sequence = marl_sequence,
                                     .adjudicate = marl_adjudicate,
                                     .upkeep = marl_upkeep,
                                     .perceive = marl_perceive,
                                     .victory = marl_victory,
                                     .has_run_out = marl_has_run_out};
