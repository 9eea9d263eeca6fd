/* workshop.c - the commands that start a scenario, and describe the format. */
#include "campaign/workshop.h"

#include "cli/command.h"
#include "rules/schema.h"

static gboolean
run_scenario_new(Call *call, GError **error)
{
    WorkshopStart start = {call_option(call, "from"), call_option(call, "picture"), 0};
    const char *size = call_option(call, "hex-size");
    if (start.from != NULL && start.picture != NULL)
        return call_misused(call, error, "Give --from or --picture, not both.");
    if ((size == NULL) != (start.picture == NULL))
        return call_misused(call, error, "Give --picture and --hex-size together.");
    if (*call->arguments[0] == '\0')
        return call_misused(call, error, "FOLDER needs a name.");
    return (size == NULL || call_number(call, size, "--hex-size", &start.hex_size, error)) &&
           call_return(call, workshop_new(call->arguments[0], &start, error));
}

const Command command_scenario_new = {
    .name = "scenario new",
    .arguments = "FOLDER",
    .summary = "Start a scenario of your own",
    .details = "Without --from you get a small game under the free rules, with its forces, places\n"
               "and combat table as spreadsheets. No file is replaced.",
    .options = {{"from", "ID", "a shipped scenario to copy"},
                {"picture", "FILE", "your map, as PNG or JPEG"},
                {"hex-size", "PIXELS", "from one hex's centre to the next, on that picture"}},
    .json = TRUE,
    .page = "Wrote in {{folder}}: {{#files}}{{^first}}, {{/first}}{{.}}{{/files}}.\n"
            "Next: edit them, then umpire scenario map {{folder}} map.png\n",
    .run = run_scenario_new,
};

static gboolean
run_scenario_schema(Call *call G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    json_auto_t *schema = scenario_schema();
    print_json(schema);
    return TRUE;
}

const Command command_scenario_schema = {
    .name = "scenario schema",
    .summary = "Print the JSON Schema of scenario files",
    .run = run_scenario_schema,
};
