/* simulate.c - the `simulate` command. */
#include <stdio.h>
#include <unistd.h>

#include "cli/shell.h"
#include "common/json/json_list.h"
#include "engine/load/scenario.h"
#include "offline/simulate.h"
#include "rules/registry.h"

static void
draw_progress(int done, int runs)
{
    const char bar[] = "########################################";
    const int width = (int)sizeof bar - 1;
    (void)fprintf(stderr, "\r[%-*.*s] %d of %d%s", width, done * width / runs, bar, done, runs,
                  done == runs ? "\n" : "");
}

static gboolean
read_names(const Call *call, const Board *opening, Simulation *simulation, GError **error)
{
    g_autoptr(Faults) faults = faults_new(call_text(call, "scenario"));
    json_auto_t *given = json_pack("{s:s?, s:o}", "--idle", call_text(call, "idle"), "--watch",
                                   json_from_texts(call_texts(call, "watch")));
    Field root = field_root(faults, given);
    const Entity *idle = scenario_entity(opening, ON(SIDE), NULL, field_get(root, "--idle"));
    simulation->idle_side = idle != NULL ? idle->id : NULL;
    Field watch = field_get(root, "--watch");
    for (size_t i = 0; i < field_count(watch); i++)
        g_ptr_array_add(simulation->watched,
                        scenario_entity(opening, ON(PLACE), NULL, field_item(watch, i)));
    return faults_check(faults, error);
}

json_t *
shell_simulate(Call *call, GError **error)
{
    const char *seed = call_text(call, "seed");
    g_autoptr(GPtrArray) watched = g_ptr_array_new();
    Simulation simulation = {.runs = call_number(call, "runs", 20),
                             .seed = seed != NULL ? seed : "simulate",
                             .watched = watched,
                             .progress = isatty(STDERR_FILENO) ? draw_progress : NULL};
    if (simulation.runs < 1 || simulation.runs > SIMULATE_MAX_RUNS)
        return call_misused(call, error, "--runs is from 1 to %d.", SIMULATE_MAX_RUNS);
    json_auto_t *scenario = scenario_load(call_text(call, "scenario"), error);
    g_autoptr(Board) opening = scenario != NULL ? scenario_board(scenario, error) : NULL;
    return opening != NULL && read_names(call, opening, &simulation, error)
               ? simulate(opening, &simulation, error)
               : NULL;
}
