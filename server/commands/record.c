/* record.c - the commands that write and check a finished campaign's record. */
#include "campaign/letters/record.h"
#include "campaign/letters/story.h"
#include "campaign/turn/play.h"
#include "campaign/turn/result.h"
#include "commands/command.h"
#include "common/error.h"
#include "offline/verify.h"

enum {
    EXIT_NOT_REPLAYED = 3,
};

static GBytes *
write_export(Call *call, const char *path, GError **error)
{
    Campaign *campaign = call->campaign;
    gboolean page = call_has(call, "replay"), text = call_has(call, "after-action");
    if (page && text) {
        refuse(error, "Give --replay or --after-action, but not both: each is a file of its own.");
        return NULL;
    }
    /* Before the end, record_export() refuses. */
    if (!campaign->row->revealed || !(page || text)) {
        json_auto_t *record = record_export(campaign, error);
        return record != NULL ? record_write(record, g_str_has_suffix(path, ".gz")) : NULL;
    }
    json_auto_t *result = result_describe(campaign, error);
    g_autoptr(Story) story = result != NULL ? story_gather(campaign, result, error) : NULL;
    return story != NULL ? (page ? story_page : story_text)(campaign, story, error) : NULL;
}

static json_t *
run_export(Call *call, GError **error)
{
    const char *path = call_text(call, "file");
    const CampaignRow *row = call->campaign->row;
    /* The record gives the seed away, so a game that is over can no longer be rolled back. */
    gboolean reveals = row->phase == PHASE_ENDED && !row->revealed;
    json_auto_t *ended = reveals ? play_end(call->campaign, error) : NULL;
    if (reveals && ended == NULL)
        return NULL;
    g_autoptr(GBytes) file = write_export(call, path, error);
    if (file == NULL)
        return NULL;
    if (!g_file_set_contents(path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file),
                             error))
        return NULL;
    return json_pack("{s:s, s:b, s:b, s:i}", "file", path, "record",
                     !call_has(call, "replay") && !call_has(call, "after-action"), "revealed",
                     reveals, "turns", campaign_published(call->campaign));
}

const Command command_export = {
    .name = "export",
    .arguments = {ARGUMENT_FILE},
    .summary = "Write an ended campaign's whole record as one JSON file",
    .details =
        "It holds the seed, the scenario, and every turn's orders, rulings, dice and result,\n"
        "but no key or address. A name that ends in .gz is compressed. If the game is over\n"
        "but the seed is still secret, this first does what \"umpire end\" does.",
    .options = {{"replay", NULL, "write the replay, an HTML file, instead"},
                {"after-action", NULL, "write the after-action report instead"}},
    .scope = SCOPE_FILES,
    .needs = NEEDS_CAMPAIGN_CHANGE,
    .json = TRUE,
    .page = "{{#revealed}}The seed is now revealed, and everyone is being told.\n{{/revealed}}"
            "Wrote {{file}}.{{#record}} Anyone can check it with \"umpire verify\".{{/record}}\n",
    .run = run_export,
};

static json_t *
run_verify(Call *call, GError **error)
{
    const char *path = call_text(call, "file");
    json_auto_t *record = record_read(path, error);
    g_autoptr(GPtrArray) mismatches = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    gboolean whole = TRUE;
    json_t *result = record != NULL ? record_verify(record, path, mismatches, &whole, error) : NULL;
    if (mismatches->len > 0) {
        g_autofree char *list = g_strjoinv("\n", (char **)mismatches->pdata);
        refuse(error, "%s does not verify.\n%s", path, list);
        call->result = result;
        return NULL;
    }
    if (!whole)
        call->status = EXIT_NOT_REPLAYED;
    return result;
}

const Command command_verify = {
    .name = "verify",
    .arguments = {ARGUMENT_FILE},
    .summary = "Check a record's dice, and replay it",
    .details = "Exits 1 on a mismatch, and 3 if some turns were played under another revision of\n"
               "the rules and so could not be replayed. It needs no home.",
    .scope = SCOPE_FILES,
    .json = TRUE,
    .page =
        "The seed fits the commitment, which should be the one in your briefing:\n"
        "  {{commitment}}\n"
        "All {{rolls}} rolls follow from the seed.\n"
        "{{^not_replayed}}All turns from the opening to turn {{turns}} replay "
        "exactly.\n{{/not_replayed}}"
        "{{#not_replayed}}{{#first}}Not replayed, since the rules have been revised: turn "
        "{{/first}}"
        "{{.}}{{^last}}, {{/last}}{{#last}}. The rest replay exactly.\n{{/last}}{{/not_replayed}}",
    .run = run_verify,
};
