#include "campaign/roster.h"

#include "campaign/book.h"
#include "campaign/deadline.h"
#include "campaign/dispatch.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"
#include "common/wall.h"
#include "mail/address.h"
#include "store/inputs.h"
#include "store/letters.h"

static json_t *
describe(Campaign *campaign, const Seat *seat, const GPtrArray *inputs, GError **error)
{
    static const char *const progress_names[] = {"silent", "has written", "ready", NULL};
    const View *view = campaign_view(campaign, campaign_published(campaign), NULL, error);
    if (view == NULL)
        return NULL;
    g_autofree char *command = seat_describe_command(seat, view->board);
    Phase phase = campaign->row->phase;
    Progress progress = inputs != NULL && (phase == PHASE_OPEN || phase == PHASE_REVIEW)
                            ? book_progress(inputs, &view->calendar, seat)
                            : PROGRESS_NOT_ASKED;
    return json_pack("{s:s, s:s, s:O, s:s?, s:s?, s:s?, s:s?, s:s?, s:s?}", "name", seat->name,
                     "address", seat->address, "addresses", seat->addresses, "side", seat->side,
                     "command", command, "zone", seat->zone, "quiet", seat->quiet, "bounce",
                     seat->bounce, "progress", progress_names[progress]);
}

/* As it now stands in the store. */
static json_t *
describe_saved(Campaign *campaign, gint64 id, GError **error)
{
    const Seat *seat = store_seat(campaign->store, id);
    return seat != NULL ? describe(campaign, seat, NULL, error) : NULL;
}

json_t *
roster_list(Campaign *campaign, GError **error)
{
    const CampaignRow *row = campaign->row;
    json_auto_t *list = json_array();
    const GPtrArray *inputs = store_inputs(campaign->store, row->id, NULL, row->turn, row->turn);
    const GPtrArray *seats = store_seats(campaign->store, row->id);
    EACH (const Seat, seat, seats)
        if (json_array_append_new(list, describe(campaign, seat, inputs, error)) != 0)
            return NULL;
    return g_steal_pointer(&list);
}

/* A normalised address that nobody in the campaign has. */
static char *
free_address(Campaign *campaign, const char *text, GError **error)
{
    g_autofree char *address = address_normalise(text, error);
    if (address == NULL)
        return NULL;
    if (g_str_equal(address, campaign->home->config->address)) {
        refuse(error, "%s is the server's own address.", address);
        return NULL;
    }
    const Seat *holder = seat_find(campaign, address, NULL);
    if (holder != NULL) {
        refuse(error, "%s has joined already, as %s.", address, holder->name);
        return NULL;
    }
    return g_steal_pointer(&address);
}

static gboolean
check_details(const char *name, const char *zone, GError **error)
{
    g_autoptr(GTimeZone) known = clock_zone(zone, error);
    if (known == NULL)
        return FALSE;
    if (name == NULL)
        return TRUE;
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    if (trimmed[0] == '\0' || g_utf8_strlen(name, -1) > ROSTER_MAX_NAME ||
        g_regex_match_simple("[\\p{Cc}@]", name, 0, 0))
        return refuse(error, "A name is one line of 1 to %d characters, and no mail address.",
                      ROSTER_MAX_NAME);
    return TRUE;
}

/* "omar.bradley@example.org" gives "Omar Bradley". */
static char *
name_from_address(const char *address)
{
    char *name = g_strndup(address, MAX(1, strcspn(address, "+@")));
    g_strdelimit(name, "._", ' ');
    for (char *letter = name; *letter != '\0'; letter++)
        if (letter == name || letter[-1] == ' ')
            *letter = g_ascii_toupper(*letter);
    return name;
}

static gboolean
is_called(const Entity *entity, const char *folded)
{
    g_autofree char *full = entity_full_name(entity);
    g_autofree char *by_name = text_fold(full);
    gboolean found = g_str_equal(by_name, folded);
    for (char **nickname = entity->nicknames; !found && nickname != NULL && *nickname != NULL;
         nickname++) {
        g_autofree char *by_nickname = text_fold(*nickname);
        found = g_str_equal(by_nickname, folded);
    }
    return found;
}

static const Entity *
find_force(const View *view, const char *name, GError **error)
{
    g_autofree char *folded = text_fold(name);
    g_autoptr(GPtrArray) formations = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (EntityKind kind = ENTITY_FORMATION; kind <= ENTITY_UNIT; kind++)
        EACH (const Entity, entity, board_all(view->board, kind)) {
            if (entity->owner != view->side)
                continue;
            if (is_called(entity, folded))
                return entity;
            if (kind == ENTITY_FORMATION)
                g_ptr_array_add(formations, entity_full_name(entity));
        }
    g_autofree char *list = text_list((const char *const *)formations->pdata, "and");
    refuse(error, "The side %s has no formation or unit \"%s\".%s%s", view->side->id, name,
           formations->len > 0 ? " Its formations: " : "", list);
    return NULL;
}

static gboolean
find_command(Campaign *campaign, const Joining *joining, Seat *seat, GError **error)
{
    if (joining->side == NULL)
        return TRUE;
    seat->side = campaign_side(campaign, joining->side, error);
    if (seat->side == NULL)
        return FALSE;
    const View *view = campaign_view(campaign, campaign_published(campaign), seat->side, error);
    if (view == NULL)
        return FALSE;
    size_t i = 0;
    json_t *name = NULL;
    json_array_foreach (joining->command, i, name) {
        const Entity *force = find_force(view, json_string_value(name), error);
        if (force == NULL)
            return FALSE;
        json_array_append_new(seat->command, json_string(force->id));
    }
    return TRUE;
}

json_t *
roster_join(Campaign *campaign, const Joining *joining, GError **error)
{
    Phase phase = campaign->row->phase;
    if (phase == PHASE_ENDED && !campaign_require(campaign, PHASE_OPEN, "join", error))
        return NULL;
    g_autofree char *address = free_address(campaign, joining->address, error);
    if (address == NULL || !check_details(joining->name, joining->zone, error))
        return NULL;
    g_autofree char *name =
        joining->name != NULL ? g_strstrip(g_strdup(joining->name)) : name_from_address(address);
    g_autofree char *key = random_token();
    json_auto_t *command = json_array();
    Seat seat = {.campaign = campaign->row->id,
                 .command = command,
                 .name = name,
                 .address = address,
                 .zone = joining->zone,
                 .key = key};
    if (!find_command(campaign, joining, &seat, error))
        return NULL;
    seat.role = seat.side != NULL ? ROLE_GENERAL : ROLE_UMPIRE;
    store_add_seat(campaign->store, &seat);
    store_add_person(campaign->store, &seat);
    campaign_log(campaign, "join", "%s, for %s", address, seat.side != NULL ? seat.side : "umpire");
    if (phase != PHASE_SETUP && seat.side != NULL && !dispatch_briefing(campaign, &seat, error))
        return NULL;
    return describe_saved(campaign, seat.id, error);
}

static gboolean
add_address(Campaign *campaign, const Seat *seat, const char *text, GError **error)
{
    g_autofree char *address = free_address(campaign, text, error);
    if (address == NULL)
        return FALSE;
    store_add_address(campaign->store, seat, address);
    campaign_log(campaign, "person", "%s may write from %s", seat->name, address);
    return TRUE;
}

static gboolean
remove_address(Campaign *campaign, const Seat *seat, const char *text, GError **error)
{
    g_autofree char *address = address_normalise(text, error);
    if (address == NULL)
        return FALSE;
    if (!seat_has_address(seat, address))
        return refuse(error, "%s is not an address of %s.", address, seat->name);
    if (g_str_equal(address, seat->address))
        return refuse(error, "%s is the main address of %s. Give another with --main-address.",
                      address, seat->name);
    store_remove_address(campaign->store, seat, address);
    store_cancel_letters_to(campaign->store, seat->person, address);
    campaign_log(campaign, "person", "%s no longer has %s", seat->name, address);
    return TRUE;
}

json_t *
roster_amend(Campaign *campaign, const char *address, const Amendment *amendment, GError **error)
{
    Seat *seat = seat_find(campaign, address, error);
    if (seat == NULL || !check_details(amendment->name, amendment->zone, error))
        return NULL;
    if (amendment->quiet != NULL && !hours_parse(amendment->quiet, &(Hours){0}, error))
        return NULL;
    g_autofree char *key = amendment->new_key ? random_token() : NULL;
    g_autofree char *main_address = NULL;
    if (amendment->main_address != NULL) {
        main_address = address_normalise(amendment->main_address, error);
        if (main_address == NULL || (!seat_has_address(seat, main_address) &&
                                     !add_address(campaign, seat, main_address, error)))
            return NULL;
        seat->address = main_address;
        seat->bounce = NULL;
    }
    if ((amendment->add_address != NULL &&
         !add_address(campaign, seat, amendment->add_address, error)) ||
        (amendment->remove_address != NULL &&
         !remove_address(campaign, seat, amendment->remove_address, error)))
        return NULL;
    seat->name = amendment->name != NULL ? amendment->name : seat->name;
    seat->zone = amendment->zone != NULL ? amendment->zone : seat->zone;
    seat->quiet = amendment->quiet != NULL ? amendment->quiet : seat->quiet;
    deadline_look_again(campaign);
    seat->key = key != NULL ? key : seat->key;
    store_save_person(campaign->store, seat);
    campaign_log(campaign, "person", "%s, at %s%s", seat->name, seat->address,
                 key != NULL ? ", has a new key" : "");
    if ((key != NULL || main_address != NULL) && campaign->row->phase != PHASE_SETUP &&
        !courier_write(campaign, seat, "key", json_pack("{s:b}", "new_key", key != NULL),
                       &(Envelope){.kind = KIND_NOTICE}, error))
        return NULL;
    return describe_saved(campaign, seat->id, error);
}
