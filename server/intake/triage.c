#include "intake/triage.h"

#include "campaign/core/mailer.h"
#include "campaign/submit/held.h"
#include "commands/umpire_mail.h"
#include "common/json/json_get.h"
#include "common/json/json_list.h"
#include "common/pattern.h"
#include "common/time/span.h"
#include "intake/loop.h"
#include "post/guest.h"
#include "post/identity.h"
#include "post/outbox.h"
#include "post/player_mail.h"
#include "post/quoted.h"

enum {
    MAX_SHOWN = 2000, /* characters of a held mail, in the query about it */
};

/* A mail, and one seat that it may be from. */
typedef struct {
    Campaign *campaign;
    Seat *seat;
    Receipt *receipt;
    const Reading *reading;
    Identity *identity;
} Incoming;

static gboolean
ignore(Receipt *receipt, const char *outcome)
{
    if (receipt->outcome == NULL) {
        receipt->outcome = outcome;
        receipt->junk = TRUE;
    }
    return TRUE;
}

static void
keep(Receipt *receipt, const char *outcome)
{
    receipt->outcome = outcome;
    receipt->junk = FALSE;
}

static int
count_letters(const Incoming *mail, const char *kind, gint64 span)
{
    return store_count_letters(mail->campaign->store, mail->seat->person, kind,
                               mail->campaign->now - span, mail->campaign->now);
}

static gboolean
is_doubted(const Incoming *mail, const char *reason)
{
    return g_strcmp0(mail->identity->doubt, reason) == 0;
}

/* Takes `context`. */
static gboolean
write_back(const Incoming *mail, const char *letter, json_t *context, Envelope envelope,
           GError **error)
{
    /* With the other campaign's name in our subject, his reply would be doubted too. */
    if (!is_doubted(mail, HELD_TWO_CAMPAIGNS))
        json_object_set_new(context, "subject", mailer_subject(mail->reading));
    envelope.answers = mail->reading;
    return mailer_write(mail->campaign, mail->seat, letter, context, &envelope, error);
}

/* Why no part of it can be acted on, for templates/mail/refusal.txt; or NULL. */
static json_t *
find_obstacle(const Incoming *mail)
{
    if (mail->receipt->oversize)
        return json_pack("{s:i}", "megabytes", READING_MAX_BYTES >> 20);
    if (mail->reading->problem != NULL)
        return json_pack("{s:s}", "problem", mail->reading->problem);
    if (is_doubted(mail, HELD_TWO_CAMPAIGNS) && !seat_is_player(mail->seat))
        return json_pack("{s:b}", "two_campaigns", TRUE);
    if (guest_is(mail->seat))
        return mail->identity->doubt != NULL ? json_pack("{s:b}", "guest", TRUE) : NULL;
    if (mail->seat->side == NULL)
        return mail->identity->doubt != NULL ? json_pack("{s:b}", "umpire", TRUE) : NULL;
    if (mail->campaign->row->phase == PHASE_SETUP)
        return json_pack("{s:b}", "not_started", TRUE);
    return NULL;
}

static gboolean
may_hold(const Incoming *mail, const char *reason)
{
    const Campaign *campaign = mail->campaign;
    return store_count_holds(campaign->store, campaign->row->id, mail->seat->id, reason) < HELD_MAX;
}

/* 0 if the seat has too many held for that reason. */
static gint64
hold(const Incoming *mail, const char *reason)
{
    if (!may_hold(mail, reason))
        return 0;
    keep(mail->receipt, "held");
    return held_add(mail->campaign, mail->seat, mail->receipt->id, reason, mail->reading->text);
}

static gboolean
is_reply(const Reading *reading)
{
    return reading->subject != NULL &&
           pattern_matches("^(re|aw|sv|antw) ?:", reading->subject, G_REGEX_CASELESS);
}

/* Holds a mail whose sender is not proved, and asks the general whether he sent it. */
static gboolean
query(const Incoming *mail, GError **error)
{
    const Reading *reading = mail->reading;
    const char *doubt = mail->identity->doubt;
    json_auto_t *obstacle = find_obstacle(mail);
    int limit =
        !mail->identity->keyed && is_reply(reading) ? TRIAGE_MAX_REPLY_QUERIES : TRIAGE_MAX_QUERIES;
    gboolean may_write = count_letters(mail, KIND_QUERY, SPAN_DAY) < limit;
    if (obstacle != NULL)
        return ignore(mail->receipt, "refused") &&
               (!may_write || write_back(mail, "refusal", json_incref(obstacle),
                                         (Envelope){.kind = KIND_QUERY}, error));
    gint64 id = hold(mail, doubt);
    if (id == 0 || !may_write)
        return ignore(mail->receipt, "flood");
    glong length = g_utf8_strlen(reading->text, -1);
    g_autofree char *text = g_strstrip(g_utf8_substring(reading->text, 0, MIN(length, MAX_SHOWN)));
    json_t *context = json_pack(
        "{s:s, s:s, s:b, s:o, s:b, s:b, s:b, s:b, s:b, s:b}", "from", reading->from, "text", text,
        "cut", length > MAX_SHOWN, "unread", json_from_texts(reading->unread), "no_key",
        is_doubted(mail, HELD_NO_KEY), "other_address", is_doubted(mail, HELD_OTHER_ADDRESS),
        "unauthenticated", is_doubted(mail, HELD_UNAUTHENTICATED), "forged",
        is_doubted(mail, HELD_FORGED), "two_campaigns", is_doubted(mail, HELD_TWO_CAMPAIGNS),
        "automatic", is_doubted(mail, HELD_AUTOMATIC));
    return write_back(mail, "query", context, (Envelope){.kind = KIND_QUERY, .hold = id}, error);
}

/* Past a cap nothing could be acknowledged, so nothing is run. He is warned once, which ends any
 * loop with a machine. */
static gboolean
throttle(const Incoming *mail, gboolean hourly, GError **error)
{
    const Config *config = mail->campaign->home->config;
    json_auto_t *obstacle = find_obstacle(mail);
    gboolean held = obstacle == NULL && !seat_is_umpire(mail->seat) && !guest_is(mail->seat) &&
                    hold(mail, HELD_OVER_LIMIT) != 0;
    ignore(mail->receipt, "flood");
    if (count_letters(mail, KIND_WARNING, hourly ? SPAN_HOUR : SPAN_DAY) > 0)
        return TRUE;
    json_t *context =
        json_pack("{s:i, s:b}", hourly ? "per_hour" : "per_day",
                  hourly ? config->mails_per_hour : config->replies_per_day, "held", held);
    return write_back(mail, "refusal", context, (Envelope){.kind = KIND_WARNING}, error);
}

/* It answers a report that has been undone, so its orders are for a later turn. */
static gboolean
hold_ahead(const Incoming *mail, GError **error)
{
    json_t *context =
        json_pack("{s:b, s:b}", "ahead", TRUE, "held", hold(mail, HELD_ROLLED_BACK) != 0);
    return write_back(mail, "refusal", context, (Envelope){.kind = KIND_ANSWER}, error);
}

static gboolean
take(const Incoming *mail, GPtrArray *parsed, GError **error)
{
    Campaign *campaign = mail->campaign;
    const Config *config = campaign->home->config;
    Seat *seat = mail->seat;
    if (seat->bounce != NULL) {
        seat->bounce = NULL;
        store_save_person(campaign->store, seat);
    }
    if (count_letters(mail, KIND_ANSWER, SPAN_DAY) >= config->replies_per_day)
        return throttle(mail, FALSE, error);
    gint64 received = mail->receipt->received;
    if (store_count_received(campaign->store, seat->person, received - SPAN_HOUR, received) >=
        config->mails_per_hour)
        return throttle(mail, TRUE, error);
    json_t *obstacle = find_obstacle(mail);
    mail->receipt->person = seat->person;
    store_add_written(campaign->store, mail->receipt, mail->reading->text);
    keep(mail->receipt, obstacle != NULL ? "refused" : "taken");
    if (obstacle != NULL)
        return write_back(mail, "refusal", obstacle, (Envelope){.kind = KIND_ANSWER}, error);
    if (guest_is(seat))
        return guest_answer(campaign, seat, mail->reading, error);
    if (seat_is_umpire(seat))
        return umpire_mail_answer(campaign, seat, mail->reading, mail->identity->replies_to, error);
    if (mailer_answers_undone(campaign, seat->key, mail->reading))
        return hold_ahead(mail, error);
    Submission submission = {.seat = seat,
                             .text = mail->reading->text,
                             .receipt = mail->receipt->id,
                             .parsed = parsed,
                             .mail = mail->reading};
    return player_mail_answer(campaign, &submission, mail->identity->replies_to, error);
}

/* Prose that is marked as automatic may still be the general's own, if its subject is a reply's. */
static gboolean
query_automatic(const Incoming *mail, GError **error)
{
    if (!is_reply(mail->reading))
        return ignore(mail->receipt, reading_kind_name(READING_AUTO_REPLY));
    mail->identity->doubt = HELD_AUTOMATIC;
    return query(mail, error);
}

static gboolean
route(const Incoming *mail, const Loop *loop, GError **error)
{
    gboolean proved = mail->identity->doubt == NULL;
    gboolean player = seat_is_player(mail->seat);
    /* If he did mean this order after all, it is not lost. */
    if (loop->repeat && loop->fresh)
        hold(mail, HELD_AUTOMATIC);
    if (loop->repeat || (loop->over && loop->only_prose && !proved))
        return ignore(mail->receipt, "loop");
    if (!proved)
        return query(mail, error);
    if (mail->reading->kind == READING_AUTO_REPLY && loop->only_prose && player)
        return query_automatic(mail, error);
    return take(mail, loop->parsed, error);
}

static gboolean
handle(Incoming *mail, GError **error)
{
    /* Anyone can send mail with no key. Its history is sorted out only if its text is to be kept,
     * since he may then confirm it. */
    gboolean keyed = mail->identity->keyed;
    if (!keyed && (json_succeeded(find_obstacle(mail)) || !may_hold(mail, mail->identity->doubt)))
        return query(mail, error);
    g_autoptr(Reading) resolved = quoted_resolve(mail->campaign, mail->seat, mail->reading);
    mail->reading = resolved;
    if (!keyed)
        return query(mail, error);
    g_auto(Loop) loop = {0};
    return loop_begin(&loop, mail->campaign, mail->seat, mail->reading, mail->identity, error) &&
           route(mail, &loop, error) && loop_end(&loop, mail->campaign, mail->seat, error);
}

/* A bounce names our mail, or at least whom it was for. */
static gboolean
note_bounce(Home *home, const Bounce *bounce, GError **error)
{
    const char *reason = bounce->diagnostic != NULL ? bounce->diagnostic : bounce->status;
    reason = reason != NULL ? reason : "the mail came back";
    OutboxRow *row = store_letter_by_message_id(home->store, bounce->message_id);
    if (row != NULL) {
        row->reason = reason;
        if (g_str_equal(row->state, OUTBOX_SENT))
            row->state = OUTBOX_FAILED;
        store_save_sending(home->store, row);
        return outbox_flag(home, row->person, row->recipient, reason, FALSE, error);
    }
    const GPtrArray *seats = store_seats_at(home->store, bounce->recipient);
    EACH (const Seat, seat, seats)
        if (!outbox_flag(home, seat->person, bounce->recipient, reason, FALSE, error))
            return FALSE;
    return TRUE;
}

gboolean
triage_mail(Home *home, Receipt *receipt, const Reading *reading, GError **error)
{
    if (reading->bounce.failed && !note_bounce(home, &reading->bounce, error))
        return FALSE;
    if (reading->kind != READING_HUMAN && (!reading->maybe_human || reading->from == NULL))
        return ignore(receipt, reading_kind_name(reading->kind));
    if (reading->from == NULL || g_str_equal(reading->from, home->config->address))
        return ignore(receipt, "stranger");
    if (store_is_duplicate(home->store, receipt))
        return ignore(receipt, "duplicate");
    g_auto(Identity) identity = identity_of(home, reading);
    if (reading->maybe_human && !identity.keyed)
        return ignore(receipt, reading_kind_name(reading->kind));
    gboolean applied = FALSE;
    if (identity.doubt != NULL && !guest_apply(home, reading, &applied, error))
        return FALSE;
    if (applied) {
        keep(receipt, "sign-up");
        return TRUE;
    }
    EACH (Seat, seat, identity.seats) {
        Campaign *campaign = campaign_open_id(home, seat->campaign, ACCESS_WRITE, error);
        if (campaign == NULL)
            return FALSE;
        campaign->actor = seat->name;
        Incoming mail = {campaign, seat, receipt, reading, &identity};
        if (!campaign_finish(campaign, handle(&mail, error), error))
            return FALSE;
    }
    return ignore(receipt, "stranger");
}
