#include "campaign/dispatch.h"

#include "campaign/binding.h"
#include "campaign/book.h"
#include "campaign/carry_on.h"
#include "campaign/messages.h"
#include "campaign/practice.h"
#include "campaign/settings.h"
#include "engine/dice.h"
#include "report/map/chart.h"
#include "report/report.h"
#include "report/state.h"

#define THEATRE_CID "theatre@umpire"
#define SECTOR_CID "sector@umpire"

typedef Letter *(*Write)(const Reporter *reporter, const Recipient *reader, GError **error);

/* What all readers of one View share. */
typedef struct {
    const View *view;
    Reporter *reporter;
    GPtrArray *queue; /* the side's orders for the open turn */
    GBytes *theatre;
    GBytes *state;
} Edition;

static void
edition_free(Edition *edition)
{
    reporter_free(edition->reporter);
    g_ptr_array_unref(edition->queue);
    g_bytes_unref(edition->theatre);
    g_bytes_unref(edition->state);
    g_free(edition);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_free)

static Edition *
edition_new(Campaign *campaign, const View *view, GError **error)
{
    int played = view->calendar.played;
    GPtrArray *queue = view->side != NULL ? book_queue(campaign, view->side->id, view->carried,
                                                       played + 1, 0, error)
                                          : g_ptr_array_new();
    if (queue == NULL)
        return NULL;
    Edition *edition = g_new0(Edition, 1);
    edition->view = view;
    edition->queue = queue;
    edition->reporter = reporter_new(campaign->home->templates, view, campaign->row->name);
    return edition;
}

static void
edition_illustrate(Edition *edition, gboolean plain)
{
    if (edition->state != NULL)
        return;
    const View *view = edition->view;
    json_auto_t *state =
        state_to_json(view, phase_names[view->calendar.over ? PHASE_ENDED : PHASE_OPEN], FALSE);
    char *text = json_dumps(state, JSON_INDENT(1));
    edition->state = g_bytes_new_with_free_func(text, strlen(text), free, text);
    edition->theatre = plain ? NULL : chart_paint(view, &(ChartRequest){0});
}

static json_t *
list_colleagues(Campaign *campaign, const Seat *seat, const Board *board)
{
    json_t *colleagues = json_array();
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (const Seat, other, seats) {
        if (other->id == seat->id || !seats_are_friends(seat, other, board))
            continue;
        g_autofree char *command =
            g_str_equal(other->side, seat->side)
                ? seat_describe_command(other, board)
                : g_strdup_printf("%s, allied", board_find(board, other->side)->name);
        json_array_append_new(colleagues,
                              json_pack("{s:s, s:s*}", "name", other->name, "command", command));
    }
    return colleagues;
}

/* `reader` holds what only the caller knows. */
static Letter *
write_letter(Campaign *campaign, const Edition *edition, const Seat *seat, Write write,
             Recipient reader, GError **error)
{
    const CampaignRow *row = campaign->row;
    const View *view = edition->view;
    gboolean current = row->phase == PHASE_OPEN && view->calendar.played == row->turn - 1;
    g_autoptr(GPtrArray) command = seat_command(seat, view->board);
    g_autoptr(GPtrArray) orders = g_ptr_array_new();
    EACH (Order, order, edition->queue)
        if (book_is_by(order, seat) || seat_is_shown(seat, view->board, order))
            g_ptr_array_add(orders, order);
    g_autofree char *deadline = seat_time(campaign, seat, current ? row->deadline : 0);
    g_autofree char *commitment = dice_commitment(row->seed, row->salt);
    json_auto_t *messages = messages_with_report(campaign, seat, view->calendar.played);
    json_auto_t *colleagues = list_colleagues(campaign, seat, view->board);
    binding_add_notes(campaign, seat, view->calendar.played, messages);
    reader.name = seat->name;
    reader.practice = practice_is_on(campaign);
    reader.command = command;
    reader.orders = orders;
    reader.deadline = deadline;
    reader.commitment = commitment;
    if (settings_span(campaign, SETTING_SIMULTANEOUS) > 0)
        reader.simultaneous = settings_get(campaign, SETTING_SIMULTANEOUS);
    reader.messages = messages;
    reader.colleagues = colleagues;
    return write(edition->reporter, &reader, error);
}

static GBytes *
paint_sector(const View *view, const Seat *seat)
{
    if (view->side == NULL)
        return NULL;
    g_autoptr(GPtrArray) command = seat_command(seat, view->board);
    if (command == NULL) {
        command = g_ptr_array_new();
        g_ptr_array_add(command, view->side);
    }
    g_autofree char *caption = seat_describe_command(seat, view->board);
    return chart_sector_helps(view, command)
               ? chart_paint(view, &(ChartRequest){.command = command, .caption = caption})
               : NULL;
}

static gboolean
send_illustrated(Campaign *campaign, Edition *edition, const Seat *seat, Write write,
                 Recipient reader, Envelope envelope, GError **error)
{
    reader.plain = settings_is(campaign, SETTING_REPORTS, "plain");
    edition_illustrate(edition, reader.plain);
    int played = edition->view->calendar.played;
    g_autoptr(GBytes) sector = reader.plain ? NULL : paint_sector(edition->view, seat);
    reader.theatre_map = reader.plain ? NULL : THEATRE_CID;
    json_auto_t *earlier = carry_on_stories(campaign, seat, played, error);
    if (earlier == NULL)
        return FALSE;
    reader.earlier = earlier;
    reader.sector_map = sector != NULL ? SECTOR_CID : NULL;
    g_autoptr(Letter) letter = write_letter(campaign, edition, seat, write, reader, error);
    if (letter == NULL)
        return FALSE;
    g_autofree char *theatre_name = g_strdup_printf("turn-%d-theatre.png", played);
    g_autofree char *sector_name = g_strdup_printf("turn-%d-sector.png", played);
    g_autofree char *state_name = g_strdup_printf("turn-%d.json", played);
    const Enclosure enclosures[] = {
        {theatre_name, "image/png", THEATRE_CID, edition->theatre},
        {state_name, "application/json", NULL, edition->state},
        {sector_name, "image/png", SECTOR_CID, sector},
    };
    envelope.enclosures = reader.plain ? &enclosures[1] : enclosures;
    envelope.n_enclosures = reader.plain ? 1 : sector != NULL ? 3 : 2;
    courier_send(campaign, seat, letter, &envelope);
    return TRUE;
}

static Write
writer_for(int turn)
{
    return turn == 0 ? reporter_briefing : reporter_report;
}

gboolean
dispatch_reports(Campaign *campaign, GError **error)
{
    int turn = campaign_published(campaign);
    const char *notice =
        store_was_withdrawn(campaign->store, campaign->row->id, turn)
            ? "The umpire has gone back over this turn. This report replaces any earlier one."
            : NULL;
    g_autoptr(GHashTable) editions =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)edition_free);
    const GPtrArray *seats = store_people(campaign->store, campaign->row->id);
    EACH (const Seat, seat, seats) {
        if (seat->role == ROLE_OBSERVER && !dispatch_observer(campaign, seat, error))
            return FALSE;
        if (!seat_is_player(seat) || carry_on_withholds(campaign, seat, turn))
            continue;
        const View *view = seat_view(campaign, seat, turn, error);
        Edition *edition = g_hash_table_lookup(editions, view);
        if (view != NULL && edition == NULL &&
            (edition = edition_new(campaign, view, error)) != NULL)
            g_hash_table_insert(editions, (gpointer)view, edition);
        if (edition == NULL || !send_illustrated(campaign, edition, seat, writer_for(turn),
                                                 (Recipient){.notice = notice},
                                                 (Envelope){.kind = KIND_REPORT}, error))
            return FALSE;
    }
    return TRUE;
}

static Edition *
edition_for(Campaign *campaign, const Seat *seat, int turn, GError **error)
{
    const View *view = seat_view(campaign, seat, turn, error);
    return view != NULL ? edition_new(campaign, view, error) : NULL;
}

static gboolean
add_recent_turns(Campaign *campaign, const Seat *seat, json_t *context, GError **error)
{
    json_t *lately = json_array();
    json_object_set_new(context, "lately", lately);
    int last = campaign_published(campaign);
    for (int turn = MAX(1, last - DISPATCH_RECENT_TURNS + 1); turn <= last; turn++) {
        const View *view = seat_view(campaign, seat, turn, error);
        if (view == NULL)
            return FALSE;
        g_autoptr(GPtrArray) command = seat_command(seat, view->board);
        g_autoptr(Reporter) reporter =
            reporter_new(campaign->home->templates, view, campaign->row->name);
        json_array_append_new(
            lately, reporter_recap(reporter, &(Recipient){.name = seat->name, .command = command}));
    }
    return TRUE;
}

gboolean
dispatch_catch_up(Campaign *campaign, const Seat *seat, json_t *place, GError **error)
{
    json_t *catch_up = json_copy(place);
    json_auto_t *extra = json_pack("{s:o}", "catch_up", catch_up);
    json_object_set_new(catch_up, "closed", json_boolean(campaign->row->phase == PHASE_REVIEW));
    if (!add_recent_turns(campaign, seat, catch_up, error) ||
        !book_standing(campaign, seat, catch_up, error))
        return FALSE;
    g_autoptr(Edition) edition = edition_for(campaign, seat, campaign_published(campaign), error);
    return edition != NULL &&
           send_illustrated(campaign, edition, seat, reporter_briefing, (Recipient){.extra = extra},
                            (Envelope){.kind = KIND_REPORT}, error);
}

gboolean
dispatch_observer(Campaign *campaign, const Seat *seat, GError **error)
{
    int turn = seat_horizon(campaign, seat);
    if (turn < 1)
        return TRUE;
    json_auto_t *extra =
        json_pack("{s:b, s:b, s:i}", "ordering", FALSE, "observer", TRUE, "delay", seat->delay);
    g_autoptr(Edition) edition = edition_for(campaign, seat, turn, error);
    return edition != NULL &&
           send_illustrated(campaign, edition, seat, reporter_report, (Recipient){.extra = extra},
                            (Envelope){.kind = KIND_REPORT}, error);
}

gboolean
dispatch_practice(Campaign *campaign, const Seat *seat, const View *view, GError **error)
{
    json_auto_t *extra = json_pack("{s:b, s:b}", "ordering", FALSE, "practised", TRUE);
    g_autoptr(Edition) edition = edition_new(campaign, view, error);
    return edition != NULL &&
           send_illustrated(campaign, edition, seat, reporter_report, (Recipient){.extra = extra},
                            (Envelope){.kind = KIND_NOTICE}, error);
}

gboolean
dispatch_draft(Campaign *campaign, const Seat *seat, GError **error)
{
    g_autoptr(Edition) edition = edition_for(campaign, seat, campaign->row->turn, error);
    return edition != NULL &&
           send_illustrated(campaign, edition, seat, reporter_report, (Recipient){0},
                            (Envelope){.kind = KIND_REPORT}, error);
}

gboolean
dispatch_resend(Campaign *campaign, const Seat *seat, int turn, const Reading *request,
                GError **error)
{
    g_autoptr(Edition) edition = edition_for(campaign, seat, turn, error);
    const char *notice = turn < campaign_published(campaign)
                             ? "This is the old report that you asked for. Play has moved on."
                             : "This is the copy that you asked for.";
    return edition != NULL &&
           send_illustrated(campaign, edition, seat, writer_for(turn),
                            (Recipient){.notice = notice},
                            (Envelope){.kind = KIND_ANSWER, .answers = request}, error);
}

gboolean
dispatch_help(Campaign *campaign, const Seat *seat, const Reading *request, GError **error)
{
    g_autoptr(Edition) edition = edition_for(campaign, seat, campaign_published(campaign), error);
    g_autoptr(Letter) letter = edition != NULL ? write_letter(campaign, edition, seat,
                                                              reporter_help, (Recipient){0}, error)
                                               : NULL;
    if (letter != NULL)
        courier_send(campaign, seat, letter, &(Envelope){.kind = KIND_ANSWER, .answers = request});
    return letter != NULL;
}
