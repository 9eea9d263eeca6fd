/* position.c - `umpire state`, and choosing the position that a command shows. */
#include "cli/position.h"

#include "common/error.h"
#include "report/state.h"

static gboolean
choose_turn(Call *call, int *turn, GError **error)
{
    int published = campaign_published(call->campaign);
    *turn = published;
    if (call_flag(call, "draft")) {
        *turn = published + 1;
        return call_flag(call, "turn")
                   ? call_misused(call, error, "Give --turn or --draft, not both.")
                   : campaign_require(call->campaign, PHASE_REVIEW, "see a draft", error);
    }
    if (!call_option_number(call, "turn", turn, error))
        return FALSE;
    return *turn <= published ||
           refuse(error, "Turn %d has not been published. Choose a turn from 0 to %d.", *turn,
                  published);
}

const View *
call_view(Call *call, GError **error)
{
    int turn = 0;
    if (!choose_turn(call, &turn, error))
        return NULL;
    const char *side = call_option(call, "side");
    if (side != NULL && (side = campaign_side(call->campaign, side, error)) == NULL)
        return NULL;
    return campaign_view(call->campaign, turn, side, error);
}

static gboolean
run_state(Call *call, GError **error)
{
    Campaign *campaign = call->campaign;
    gboolean draft = call_flag(call, "draft");
    const char *phase = phase_names[campaign->row->phase];
    const View *view = call_view(call, error);
    if (view == NULL)
        return FALSE;
    if (call->json)
        return call_return(call, state_to_json(view, phase, draft));
    g_autofree char *text = state_to_text(call->home->templates, view, phase, draft, error);
    if (text != NULL)
        print_text(text);
    return text != NULL;
}

const Command command_state = {
    .name = "state",
    .summary = "Show the last published position",
    .options = {{"side", "SIDE", "only what that side knows"},
                {"turn", "N", "the position after that turn instead; 0 is the opening one"},
                {"draft", NULL, "the draft's position instead"}},
    .needs = NEEDS_CAMPAIGN,
    .json = TRUE,
    .run = run_state,
};
