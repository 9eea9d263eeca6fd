/* desk.c - what the umpire's page shows, and the commands that it posts. */
#include "campaign/people/roster.h"
#include "campaign/submit/held.h"
#include "campaign/submit/messages.h"
#include "campaign/turn/draft.h"
#include "campaign/turn/play.h"
#include "campaign/turn/preview.h"
#include "campaign/turn/review.h"
#include "campaign/turn/review_summary.h"
#include "campaign/turn/tabletop.h"
#include "orders/rulings/override.h"
#include "web/routes.h"

/* Changes whenever the desk is out of date. */
static json_t *
pulse_of(Campaign *campaign)
{
    json_auto_t *held = held_list(campaign, 0);
    json_auto_t *table = tabletop_describe(campaign);
    return json_sprintf("%d %s %d %zu %u %zu", campaign->row->turn,
                        phase_names[campaign->row->phase], draft_number(campaign),
                        json_array_size(held), messages_count_waiting(campaign),
                        json_array_size(json_object_get(table, "results")));
}

gboolean
desk_pulse(PageRequest *request, GError **error G_GNUC_UNUSED)
{
    return request_send_json(request, json_pack("{s:o}", "pulse", pulse_of(request->campaign)));
}

/* What there is to read while there is no draft. */
static json_t *
review_between_drafts(Campaign *campaign, GError **error)
{
    json_t *review = campaign->row->phase == PHASE_OPEN ? review_orders(campaign, error)
                                                        : campaign_summary(campaign, error);
    json_object_update_new(review, json_pack("{s:o, s:o, s:o}", "held", held_list(campaign, 0),
                                             "messages", messages_list(campaign), "waiting",
                                             review_rulings_waiting(campaign)));
    review_add_needs(review);
    return review;
}

/* Takes the review, which may be NULL. */
static gboolean
send_review(PageRequest *request, json_t *review, GError **error)
{
    Campaign *campaign = request->campaign;
    json_auto_t *taken = review;
    const View *view = taken != NULL ? campaign_view(campaign, 0, NULL, error) : NULL;
    json_t *people = view != NULL ? roster_list(campaign, error) : NULL;
    if (people == NULL)
        return FALSE;
    json_t *sides = json_object();
    EACH (const Entity, side, board_all(view->board, ENTITY_SIDE))
        json_object_set_new(sides, side->id, json_string(side->name));
    json_object_update_new(taken,
                           json_pack("{s:o, s:o, s:o, s:i, s:o}", "people", people, "sides", sides,
                                     "forms", override_forms(), "published",
                                     campaign_published(campaign), "pulse", pulse_of(campaign)));
    return request_send_json(request, g_steal_pointer(&taken));
}

gboolean
desk_review(PageRequest *request, GError **error)
{
    Campaign *campaign = request->campaign;
    return send_review(request,
                       campaign->row->phase == PHASE_REVIEW
                           ? review_draft(campaign, error)
                           : review_between_drafts(campaign, error),
                       error);
}

gboolean
desk_preview(PageRequest *request, GError **error)
{
    return send_review(request, preview_turn(request->campaign, error), error);
}

/* Such a command must name the "turn" and "draft" (0 for none) that its page showed. */
static gboolean
check_read(PageRequest *request, GError **error)
{
    Campaign *campaign = request->campaign;
    int turn = 0;
    int draft = 0;
    if (!request_number(request, "turn", G_MAXINT, &turn, error) ||
        !request_number(request, "draft", G_MAXINT, &draft, error))
        return FALSE;
    return (turn == campaign->row->turn && draft == draft_number(campaign)) ||
           request_refuse(request, HTTP_CONFLICT,
                          "The turn has changed since you read it, so nothing was done. Read it "
                          "again first.",
                          error);
}

/* An absent reason or required field counts as empty, and the handler says what it lacks. */
static void
read_fields(const PageRequest *request, Call *call, const Parameter *parameters)
{
    for (const Parameter *parameter = parameters; parameter->name != NULL; parameter++) {
        gboolean reason = parameter->type == TYPE_REASON;
        const char *value = request_field(request, reason ? "reason" : parameter->name);
        if (*value != '\0' || parameter->required || reason)
            call_add(call, parameter->name, value);
    }
}

const Command *
desk_find_command(const char *path)
{
    const Command *command = command_find(path + strlen("/desk/"));
    return command != NULL && command->web ? command : NULL;
}

gboolean
desk_command(PageRequest *request, GError **error)
{
    const Command *command = request->command;
    g_auto(Call) call = {
        .command = command, .json = TRUE, .home = request->home, .campaign = request->campaign};
    read_fields(request, &call, command->arguments);
    read_fields(request, &call, command->options);
    return (command->depends == DEPENDS_ON_NOTHING || check_read(request, error)) &&
           call_check(&call, error) && call_run(&call, NULL, error) &&
           request_send_json(request, json_incref(call.result));
}
