#include "campaign/identity.h"

#include "campaign/held.h"
#include "campaign/mailer.h"
#include "common/text.h"
#include "mail/address.h"

enum {
    MAX_CLAIMS = 100,
};

/* Whatever might carry a key: the tags of the addresses that it was sent to, then its thread. */
static GPtrArray *
list_claims(const Reading *reading)
{
    GPtrArray *claims = g_ptr_array_new_with_free_func(g_free);
    EACH (const char, recipient, reading->recipients) {
        char *tag = claims->len < MAX_CLAIMS ? address_tag(recipient) : NULL;
        if (tag != NULL)
            g_ptr_array_add(claims, tag);
    }
    for (guint i = 0; i < MIN(reading->references->len, MAX_CLAIMS); i++)
        g_ptr_array_add(claims, g_strdup(reading->references->pdata[i]));
    return claims;
}

static gboolean
is_named_in(const char *name, const char *subject)
{
    g_autofree char *word = text_fold(name);
    g_autofree char *words = text_fold(subject != NULL ? subject : "");
    g_autofree char *needle = g_strconcat(" ", word, " ", NULL);
    g_autofree char *haystack = g_strconcat(" ", words, " ", NULL);
    return strstr(haystack, needle) != NULL;
}

/* The sender's seats in the campaigns that the mail is likeliest to be meant for. */
static void
add_likeliest(Store *store, const Reading *reading, const Seat *keyed, GPtrArray *likeliest)
{
    int best = 0;
    const GPtrArray *seats = store_seats_at(store, reading->from);
    EACH (Seat, seat, seats) {
        const CampaignRow *row = store_campaign(store, seat->campaign);
        if (row == NULL || seat->role == ROLE_APPLICANT)
            continue;
        int score = (keyed != NULL && keyed->campaign == row->id ? 4 : 0) +
                    (is_named_in(row->name, reading->subject) ? 2 : 0) +
                    (row->phase == PHASE_OPEN || row->phase == PHASE_REVIEW ? 1 : 0);
        if (score > best)
            g_ptr_array_set_size(likeliest, 0);
        if (score >= best)
            g_ptr_array_add(likeliest, seat);
        best = MAX(best, score);
    }
}

Identity
identity_of(Home *home, const Reading *reading)
{
    Identity identity = {.seats = g_ptr_array_new()};
    Seat *proved = NULL;
    Seat *keyed = NULL;
    g_autoptr(GPtrArray) claims = list_claims(reading);
    EACH (const char, claim, claims) {
        int counter = 0;
        Seat *seat = mailer_read_key(home->store, claim, &counter);
        if (keyed == NULL)
            keyed = seat;
        if (proved == NULL && seat != NULL && seat_has_address(seat, reading->from))
            proved = seat;
        if (proved != NULL && seat != NULL && seat->person == proved->person &&
            identity.replies_to == NULL)
            identity.replies_to = store_letter_by_counter(home->store, seat->person, counter);
    }
    const char *provider = home->config->trusted_authserv_id;
    if (proved != NULL) {
        g_ptr_array_add(identity.seats, proved);
        if (provider != NULL && !reading_is_authenticated(reading, provider))
            identity.doubt = HELD_UNAUTHENTICATED;
        return identity;
    }
    add_likeliest(home->store, reading, keyed, identity.seats);
    identity.doubt = HELD_NO_KEY;
    if (identity.seats->len == 0 && keyed != NULL) {
        g_ptr_array_add(identity.seats, keyed);
        identity.doubt = HELD_OTHER_ADDRESS;
    }
    return identity;
}

void
identity_clear(Identity *identity)
{
    g_ptr_array_unref(identity->seats);
}
