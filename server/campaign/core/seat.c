#include "campaign/core/seat.h"

#include <sodium.h>

#include "campaign/core/own_view.h"
#include "campaign/core/timing.h"
#include "common/error.h"
#include "common/text.h"
#include "common/time/clock.h"
#include "mail/address.h"

Seat *
seat_find(Campaign *campaign, const char *address, GError **error)
{
    g_autofree char *wanted = address_normalise(address, error);
    if (wanted == NULL)
        return NULL;
    const GPtrArray *seats = store_seats_at(campaign->store, wanted);
    EACH (Seat, seat, seats)
        if (seat->campaign == campaign->row->id)
            return seat;
    refuse(error, "%s is not in the campaign %s. \"umpire people\" lists those who are.", wanted,
           campaign->row->name);
    return NULL;
}

const Seat *
seat_find_general(Campaign *campaign, const char *who, GError **error)
{
    g_autofree char *address = address_normalise(who, NULL);
    g_autofree char *wanted = text_fold(who);
    g_autofree char *word = g_strconcat(" ", wanted, " ", NULL);
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    g_autoptr(GPtrArray) partly = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (Seat, seat, seats) {
        if (seat->side == NULL)
            continue;
        g_autofree char *name = text_fold(seat->name);
        g_autofree char *words = g_strconcat(" ", name, " ", NULL);
        if (g_str_equal(name, wanted) || (address != NULL && seat_has_address(seat, address)))
            g_ptr_array_add(whole, seat);
        else if (strstr(words, word) != NULL)
            g_ptr_array_add(partly, seat);
        g_ptr_array_add(names, (gpointer)seat->name);
    }
    const GPtrArray *found = whole->len > 0 ? whole : partly;
    if (found->len == 1)
        return found->pdata[0];
    g_autofree char *list = text_list((const char *const *)names->pdata, "and");
    if (found->len > 1)
        refuse(error, "\"%s\" could be more than one general. Give his address.", who);
    else
        refuse(error, "There is no general \"%s\". The campaign has %s.", who,
               names->len > 0 ? list : "none");
    return NULL;
}

gboolean
seat_has_address(const Seat *seat, const char *address)
{
    EACH (const char, own, seat->addresses)
        if (g_strcmp0(own, address) == 0)
            return TRUE;
    return FALSE;
}

gboolean
seat_is_chief(const Seat *seat)
{
    return seat_is_player(seat) && each_item(seat->command, 0) == NULL;
}

gboolean
seat_is_umpire(const Seat *seat)
{
    return seat->role == ROLE_UMPIRE;
}

gboolean
seat_is_player(const Seat *seat)
{
    return seat->role == ROLE_GENERAL || seat->role == ROLE_DEPUTY;
}

int
seat_horizon(const Campaign *campaign, const Seat *seat)
{
    if (seat->role > ROLE_OBSERVER)
        return -1;
    return campaign_published(campaign) - (campaign->row->revealed ? 0 : seat->delay);
}

gboolean
seats_are_friends(const Seat *seat, const Seat *other, const Board *board)
{
    const Entity *ours = board_find(board, seat->side);
    const Entity *theirs = board_find(board, other->side);
    return ours != NULL && theirs != NULL && sides_are_friends(ours, theirs);
}

const View *
seat_view(Campaign *campaign, const Seat *seat, int turn, GError **error)
{
    if (!seat_is_player(seat) && !seat_is_umpire(seat) && turn > seat_horizon(campaign, seat)) {
        refuse(error, "Turn %d is not open to you.", turn);
        return NULL;
    }
    if (seat_is_player(seat) && seat->id != 0)
        return own_view_of(campaign, seat, turn, error);
    return campaign_view(campaign, turn, seat->side, error);
}

GPtrArray *
seat_command(const Seat *seat, const Board *board)
{
    if (each_item(seat->command, 0) == NULL)
        return NULL;
    GPtrArray *command = g_ptr_array_new();
    EACH (const char, id, seat->command) {
        Entity *entity = board_find(board, id);
        if (entity != NULL)
            g_ptr_array_add(command, entity);
    }
    return command;
}

GPtrArray *
seat_forces(const Seat *seat, const Board *board)
{
    GPtrArray *own = seat_command(seat, board);
    if (own == NULL)
        g_ptr_array_add(own = g_ptr_array_new(), board_find(board, seat->side));
    return own;
}

char *
seat_describe_command(const Seat *seat, const Board *board)
{
    g_autoptr(GPtrArray) command = seat_command(seat, board);
    if (command == NULL)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    EACH (const Entity, entity, command)
        g_ptr_array_add(names, entity_full_name(entity));
    return text_list((const char *const *)names->pdata, "and");
}

/* TRUE if an order to that entity, which may be NULL, would move any of his troops. */
static gboolean
seat_is_concerned(const Seat *seat, const Board *board, const char *entity)
{
    const Entity *subject = board_find(board, entity);
    g_autoptr(GPtrArray) command = seat_command(seat, board);
    if (command == NULL)
        return TRUE;
    EACH (const Entity, own, command)
        if (subject != NULL && (entity_answers_to(subject, own) || entity_is_under(own, subject)))
            return TRUE;
    return FALSE;
}

gboolean
seat_is_shown(const Seat *seat, const Board *board, const Order *order)
{
    return order->verb->role != VERB_COURIER && seat_is_concerned(seat, board, order->subject);
}

char *
seat_time(const Campaign *campaign, const Seat *seat, gint64 time)
{
    if (time == 0)
        return NULL;
    return clock_format(time, seat->zone != NULL ? seat->zone : timing_zone(campaign));
}

char *
random_token(void)
{
    enum {
        LENGTH = 20
    };
    static const char alphabet[] = "abcdefghijkmnpqrstuvwxyz23456789";
    if (sodium_init() < 0)
        g_error("there is no source of random numbers");
    char *token = g_malloc0(LENGTH + 1);
    for (int i = 0; i < LENGTH; i++)
        token[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    return token;
}
