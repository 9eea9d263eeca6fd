#include "campaign/dispatch.h"

#include "campaign/binding.h"
#include "campaign/book.h"
#include "campaign/carry_on.h"
#include "campaign/messages.h"
#include "campaign/practice.h"
#include "campaign/settings.h"
#include "engine/concerns.h"
#include "engine/dice.h"
#include "report/map/studio.h"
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
    Concerns *orders; /* the queue's, by the troops that they move */
    GArray *authors;  /* of gint64: the seat that gave each */
    json_t *enclosed; /* the theatre's map and the JSON, once they are stored */
    const GPtrArray *seats;
    json_t *colleagues; /* each seat as its friends see it, or null */
    Studio *studio;     /* that has been asked for the maps; may be NULL */
} Edition;

static void
edition_free(Edition *edition)
{
    reporter_free(edition->reporter);
    g_ptr_array_unref(edition->queue);
    concerns_free(edition->orders);
    g_array_unref(edition->authors);
    json_decref(edition->enclosed);
    json_decref(edition->colleagues);
    g_free(edition);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_free)

static json_t *
describe_colleagues(const GPtrArray *seats, const View *view)
{
    json_t *list = json_array();
    EACH (const Seat, seat, seats) {
        const Entity *side = board_find(view->board, seat->side);
        if (side == NULL || view->side == NULL || !sides_are_friends(view->side, side)) {
            json_array_append_new(list, json_null());
            continue;
        }
        g_autofree char *command = side == view->side ? seat_describe_command(seat, view->board)
                                                      : g_strdup_printf("%s, allied", side->name);
        json_array_append_new(list,
                              json_pack("{s:s, s:s*}", "name", seat->name, "command", command));
    }
    return list;
}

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
    edition->orders = concerns_new();
    edition->authors = g_array_new(FALSE, FALSE, sizeof(gint64));
    EACH (const Order, order, queue) {
        const Entity *subject = board_find(view->board, order->subject);
        gint64 author = book_author_id(order);
        g_array_append_val(edition->authors, author);
        if (subject != NULL)
            concerns_add(edition->orders, order_index, subject);
    }
    edition->seats = store_seats(campaign->store, campaign->row->id);
    edition->colleagues = describe_colleagues(edition->seats, view);
    edition->reporter = reporter_new(campaign->home->templates, view, campaign->row->name);
    return edition;
}

static void
enclose_shared(Campaign *campaign, Edition *edition, gboolean plain)
{
    if (edition->enclosed != NULL)
        return;
    const View *view = edition->view;
    g_autofree char *theatre_name = g_strdup_printf("turn-%d-theatre.png", view->calendar.played);
    g_autofree char *state_name = g_strdup_printf("turn-%d.json", view->calendar.played);
    g_autoptr(GBytes) state =
        state_to_file(view, phase_names[view->calendar.over ? PHASE_ENDED : PHASE_OPEN]);
    edition->enclosed = json_pack(
        "[o]", mailer_enclose(campaign, &(Enclosure){state_name, "application/json", NULL, state}));
    if (plain)
        return;
    g_autoptr(GBytes) theatre = edition->studio != NULL ? studio_collect(edition->studio, view)
                                                        : chart_paint(view, &(ChartRequest){0});
    json_array_insert_new(
        edition->enclosed, 0,
        mailer_enclose(campaign, &(Enclosure){theatre_name, "image/png", THEATRE_CID, theatre}));
}

static json_t *
list_colleagues(const Edition *edition, const Seat *seat)
{
    json_t *colleagues = json_array();
    EACH (const Seat, other, edition->seats) {
        json_t *colleague = json_array_get(edition->colleagues, other_index);
        if (other->id != seat->id && json_is_object(colleague))
            json_array_append(colleagues, colleague);
    }
    return colleagues;
}

/* His own, and the others that seat_is_shown() would list for him. */
static GPtrArray *
list_orders(const Edition *edition, const Seat *seat, const GPtrArray *command)
{
    GPtrArray *orders = g_ptr_array_new();
    g_autoptr(GArray) his_troops = concerns_find(edition->orders, command);
    guint next = 0;
    EACH (Order, order, edition->queue) {
        gboolean concerned =
            next < his_troops->len && g_array_index(his_troops, guint, next) == order_index;
        next += concerned;
        if (g_array_index(edition->authors, gint64, order_index) == seat->id ||
            ((concerned || command == NULL) && order->verb->role != VERB_COURIER))
            g_ptr_array_add(orders, order);
    }
    return orders;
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
    g_autoptr(GPtrArray) orders = list_orders(edition, seat, command);
    g_autofree char *deadline = seat_time(campaign, seat, current ? row->deadline : 0);
    g_autofree char *commitment = dice_commitment(row->seed, row->salt);
    json_auto_t *messages = messages_with_report(campaign, seat, view->calendar.played);
    json_auto_t *colleagues = list_colleagues(edition, seat);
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

/* Returns his sector's map, if it would help him; or with a studio, orders it there. */
static GBytes *
paint_sector(const View *view, const Seat *seat, Studio *studio)
{
    if (view->side == NULL)
        return NULL;
    g_autoptr(GPtrArray) command = seat_command(seat, view->board);
    if (command == NULL) {
        command = g_ptr_array_new();
        g_ptr_array_add(command, view->side);
    }
    g_autofree char *caption = seat_describe_command(seat, view->board);
    ChartRequest request = {.command = command, .caption = caption};
    if (!chart_sector_helps(view, command))
        return NULL;
    if (studio != NULL)
        studio_order(studio, seat, view, &request);
    return studio == NULL ? chart_paint(view, &request) : NULL;
}

static GBytes *
sector_for(const Edition *edition, const Seat *seat)
{
    return edition->studio != NULL ? studio_collect(edition->studio, seat)
                                   : paint_sector(edition->view, seat, NULL);
}

static gboolean
send_illustrated(Campaign *campaign, Edition *edition, const Seat *seat, Write write,
                 Recipient reader, Envelope envelope, GError **error)
{
    reader.plain = settings_is(campaign, SETTING_REPORTS, "plain");
    enclose_shared(campaign, edition, reader.plain);
    int played = edition->view->calendar.played;
    g_autoptr(GBytes) sector = reader.plain ? NULL : sector_for(edition, seat);
    reader.theatre_map = reader.plain ? NULL : THEATRE_CID;
    json_auto_t *earlier = carry_on_stories(campaign, seat, played, error);
    if (earlier == NULL)
        return FALSE;
    reader.earlier = earlier;
    reader.sector_map = sector != NULL ? SECTOR_CID : NULL;
    g_autoptr(Letter) letter = write_letter(campaign, edition, seat, write, reader, error);
    if (letter == NULL)
        return FALSE;
    g_autofree char *sector_name = g_strdup_printf("turn-%d-sector.png", played);
    const Enclosure own = {sector_name, "image/png", SECTOR_CID, sector};
    envelope.enclosed = edition->enclosed;
    envelope.enclosures = &own;
    envelope.n_enclosures = sector != NULL ? 1 : 0;
    mailer_send(campaign, seat, letter, &envelope);
    return TRUE;
}

static Write
writer_for(int turn)
{
    return turn == 0 ? reporter_briefing : reporter_report;
}

/* The people (of Seat) who get a report on that turn. */
static GPtrArray *
list_readers(Campaign *campaign, int turn)
{
    GPtrArray *readers = g_ptr_array_new();
    const GPtrArray *seats = store_people(campaign->store, campaign->row->id);
    EACH (Seat, seat, seats) {
        if (seat->role == ROLE_OBSERVER ||
            (seat_is_player(seat) && !carry_on_withholds(campaign, seat, turn)))
            g_ptr_array_add(readers, seat);
    }
    return readers;
}

/* The players' maps are painted while their letters are written. */
static gboolean
order_maps(Campaign *campaign, const GPtrArray *readers, int turn, Studio *studio, GError **error)
{
    EACH (const Seat, seat, settings_is(campaign, SETTING_REPORTS, "plain") ? NULL : readers) {
        if (!seat_is_player(seat))
            continue;
        const View *view = seat_view(campaign, seat, turn, error);
        if (view == NULL)
            return FALSE;
        studio_order(studio, view, view, &(ChartRequest){0});
        paint_sector(view, seat, studio);
    }
    return TRUE;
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
    g_autoptr(GPtrArray) readers = list_readers(campaign, turn);
    g_autoptr(Studio) studio = studio_new();
    if (!order_maps(campaign, readers, turn, studio, error))
        return FALSE;
    EACH (const Seat, seat, readers) {
        if (seat->role == ROLE_OBSERVER && !dispatch_observer(campaign, seat, error))
            return FALSE;
        if (!seat_is_player(seat))
            continue;
        const View *view = seat_view(campaign, seat, turn, error);
        Edition *edition = g_hash_table_lookup(editions, view);
        if (view != NULL && edition == NULL &&
            (edition = edition_new(campaign, view, error)) != NULL) {
            edition->studio = studio;
            g_hash_table_insert(editions, (gpointer)view, edition);
        }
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
        mailer_send(campaign, seat, letter, &(Envelope){.kind = KIND_ANSWER, .answers = request});
    return letter != NULL;
}
