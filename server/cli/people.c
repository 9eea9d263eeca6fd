/* people.c - the commands that say who plays. */
#include "campaign/roster.h"
#include "cli/command.h"

#define PERSON                                                                                     \
    "{{name}} <{{address}}>: {{^side}}umpire{{/side}}{{#side}}{{side}}, {{command}}"               \
    "{{^command}}commander-in-chief{{/command}}{{/side}}"
#define PERSON_IN_FULL                                                                             \
    PERSON "{{#progress}} ({{progress}}){{/progress}}\n"                                           \
           "    writes from {{#addresses}}{{^first}}, {{/first}}{{.}}{{/addresses}}"               \
           "{{#zone}}; in {{zone}}{{/zone}}{{#quiet}}; quiet hours {{quiet}}{{/quiet}}\n"          \
           "{{#bounce}}    MAIL TO HIM FAILS: {{bounce}}\n{{/bounce}}"

static gboolean
run_join(Call *call, GError **error)
{
    Joining joining = {.address = call->arguments[0],
                       .side = call_option(call, "side"),
                       .name = call_option(call, "name"),
                       .zone = call_option(call, "zone"),
                       .command = call_options(call, "command")};
    if (call_flag(call, "umpire") == (joining.side != NULL))
        return call_misused(call, error, "Give either --side SIDE or --umpire.");
    if (joining.side == NULL && joining.command != NULL)
        return call_misused(call, error, "An umpire has no --command.");
    return call_return(call, roster_join(call->campaign, &joining, error));
}

const Command command_join = {
    .name = "join",
    .arguments = "ADDRESS",
    .summary = "Add a general or an umpire",
    .details = "With no --command he is his side's commander-in-chief, and may order all of it.\n"
               "A general who joins after the start is sent his briefing at once.",
    .options = {{"side", "SIDE", "the side on which he plays"},
                {"name", "NAME", "what the others call him"},
                {"command", "FORMATION", "a formation or unit of his", .repeated = TRUE},
                {"zone", "ZONE", "his time zone, such as America/Chicago"},
                {"umpire", NULL, "he is an umpire, and is mailed each review"}},
    .needs = NEEDS_CAMPAIGN_CHANGE,
    .json = TRUE,
    .page = "Joined " PERSON ".\n",
    .run = run_join,
};

static gboolean
run_people(Call *call, GError **error)
{
    return call_return_list(call, "people", roster_list(call->campaign, error));
}

const Command command_people = {
    .name = "people",
    .summary = "List who plays, and who has written this turn",
    .needs = NEEDS_CAMPAIGN,
    .json = TRUE,
    .page = "{{#people}}" PERSON_IN_FULL "{{/people}}{{^people}}Nobody has joined.\n{{/people}}",
    .run = run_people,
};

static gboolean
run_person(Call *call, GError **error)
{
    if (json_object_size(call->options) == 0)
        return call_misused(call, error, "Say what to change.");
    Amendment amendment = {.name = call_option(call, "name"),
                           .zone = call_option(call, "zone"),
                           .quiet = call_option(call, "quiet"),
                           .add_address = call_option(call, "add-address"),
                           .main_address = call_option(call, "main-address"),
                           .remove_address = call_option(call, "remove-address"),
                           .new_key = call_flag(call, "new-key")};
    return call_return(call, roster_amend(call->campaign, call->arguments[0], &amendment, error));
}

const Command command_person = {
    .name = "person",
    .arguments = "ADDRESS",
    .summary = "Change someone's name, time zone, addresses or key",
    .options = {{"name", "NAME", "what the others call him"},
                {"zone", "ZONE", "his time zone, such as America/Chicago"},
                {"quiet", "HOURS", "when he wants no reminder: 22:00-08:00, say, or none"},
                {"add-address", "ADDRESS", "another address from which he may write"},
                {"main-address", "ADDRESS", "where his reports go from now on"},
                {"remove-address", "ADDRESS", "an address that is no longer his"},
                {"new-key", NULL, "replace his key, if a mail to him has got out"}},
    .needs = NEEDS_CAMPAIGN_CHANGE,
    .json = TRUE,
    .page = PERSON_IN_FULL,
    .run = run_person,
};
