#include "intake/loop.h"

#include "campaign/core/mailer.h"
#include "campaign/submit/submission.h"
#include "commands/umpire_mail_lines.h"
#include "common/pattern.h"
#include "post/confirmation.h"
#include "store/inputs.h"

/* Exchange.idle grows with each mail that has nothing new. It grows more slowly, and may grow
 * further, while each mail has other words that are refused or are prose. */
enum {
    IDLE_STEP = 2,
    IDLE_LIMIT = 6,
    RETRY_STEP = 1,
    RETRY_LIMIT = 8,
    PROSE_LIMIT = 7,
};

/* A mail's lines, by what would come of them. */
typedef struct {
    GString *understood;
    GString *refused; /* or prose */
    gboolean prose;
    gboolean only_prose;
} Gist;

static void
gist_clear(Gist *gist)
{
    g_string_free(gist->understood, TRUE);
    g_string_free(gist->refused, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gist, gist_clear)

/* Returns the parsed lines. */
static GPtrArray *
sort_orders(Campaign *campaign, const Seat *seat, const char *text, Gist *gist, GError **error)
{
    g_autoptr(SubmissionResult) result = submission_try(campaign, seat, text, error);
    EACH (const LineResult, entry, result != NULL ? result->lines : NULL) {
        gboolean prose = entry->outcome == OUTCOME_PROSE;
        gist->prose = gist->prose || prose;
        gist->only_prose = gist->only_prose && prose;
        g_string_append_printf(prose || entry->outcome <= OUTCOME_ASKED ? gist->refused
                                                                        : gist->understood,
                               "%s\n", entry->line->text);
    }
    return result != NULL ? g_ptr_array_ref(result->parsed) : NULL;
}

/* What is no command may be a ruling or a machine's prose. A ruling shows in the log afterwards. */
static void
sort_commands(const Seat *umpire, const char *text, Gist *gist)
{
    g_autoptr(GPtrArray) statements = umpire_mail_lines(text, umpire->name);
    EACH (const MailedStatement, statement, statements) {
        gboolean command = umpire_mail_is_command(statement->text);
        g_string_append_printf(command ? gist->understood : gist->refused, "%s\n", statement->text);
        gist->prose = gist->prose || !command;
        gist->only_prose = FALSE;
    }
}

static char *
digest(const char *text)
{
    return text[0] != '\0' ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1) : NULL;
}

/* A mail that is sent again with its key, or with another attachment, is no repeat. */
static char *
digest_words(const Reading *mail, const Identity *identity)
{
    if (mail->text[0] == '\0')
        return NULL;
    g_autoptr(GString) words = g_string_new(identity->doubt);
    EACH (const char, name, mail->unread)
        g_string_append(words, name);
    return digest(g_string_append(words, mail->text)->str);
}

static gboolean
read_gist(Loop *loop, Campaign *campaign, const Seat *seat, const char *text, GError **error)
{
    g_auto(Gist) gist = {g_string_new(NULL), g_string_new(NULL), FALSE, TRUE};
    if (seat_is_umpire(seat))
        sort_commands(seat, text, &gist);
    else if (seat_is_player(seat) && campaign->row->phase != PHASE_SETUP &&
             (loop->parsed = sort_orders(campaign, seat, text, &gist, error)) == NULL)
        return FALSE;
    /* Amid prose, a number that changes is a ticket's or a clock's. */
    g_autofree char *uncounted = g_regex_replace_literal(pattern_of("\\w*\\d\\w*", 0),
                                                         gist.refused->str, -1, 0, "", 0, NULL);
    loop->understood = digest(gist.understood->str);
    loop->refused = digest(gist.prose && uncounted != NULL ? uncounted : gist.refused->str);
    loop->only_prose = gist.only_prose;
    return TRUE;
}

static gboolean
is_new(const char *now, const char *before)
{
    return now != NULL && g_strcmp0(now, before) != 0;
}

static gboolean
is_warned(Campaign *campaign, const Seat *seat)
{
    int turn = campaign_published(campaign) + 1;
    return store_letter_for_turn(campaign->store, seat->person, KIND_LOOP, turn) != NULL;
}

static void
judge(Loop *loop, Campaign *campaign, const Seat *seat, const Exchange *before)
{
    gboolean same = g_strcmp0(loop->words, before->words) == 0;
    gboolean retry = !same && is_new(loop->refused, before->refused);
    loop->fresh = !same && is_new(loop->understood, before->understood);
    /* A request that brings several letters each time would multiply the mail. */
    gboolean multiplies = loop->understood != NULL && before->answers > 1;
    int step = !multiplies ? IDLE_STEP : same ? 2 * IDLE_STEP : IDLE_LIMIT;
    loop->idle = loop->fresh ? 0 : before->idle + (retry ? RETRY_STEP : step);
    int limit = !retry ? IDLE_LIMIT : loop->only_prose ? PROSE_LIMIT : RETRY_LIMIT;
    loop->over = loop->idle >= limit || (loop->only_prose && is_warned(campaign, seat));
    /* An umpire's commands cannot be held, so one that may be meant is run. */
    if (loop->fresh && !seat_is_player(seat))
        return;
    loop->repeat = (same && loop->over && loop->words != NULL) ||
                   store_has_exchange(campaign->store, seat->person, before->turn, loop->words,
                                      loop->only_prose ? 0 : IDLE_LIMIT);
    if (loop->repeat) {
        loop->over = TRUE;
        loop->idle = MAX(loop->idle, IDLE_LIMIT);
    }
}

static int
count_log(Campaign *campaign)
{
    return (int)store_log(campaign->store, campaign->row->id)->len;
}

gboolean
loop_begin(Loop *loop, Campaign *campaign, const Seat *seat, const Reading *mail,
           const Identity *identity, GError **error)
{
    const OutboxRow *replies_to = identity->replies_to;
    *loop = (Loop){.words = digest_words(mail, identity),
                   .proved = identity->doubt == NULL,
                   .last_letter = store_last_letter_id(campaign->store)};
    /* Many machines name no parent. Their mail answers the last that has gone to them. */
    const Exchange *before = replies_to != NULL
                                 ? store_exchange(campaign->store, replies_to->id)
                                 : store_last_exchange(campaign->store, seat->person);
    if (before != NULL && before->turn != campaign_published(campaign) + 1)
        before = NULL;
    if (before == NULL && !mail->maybe_human)
        return TRUE;
    const Hold *asked = replies_to != NULL
                            ? store_hold(campaign->store, campaign->row->id, replies_to->hold)
                            : NULL;
    if (asked != NULL && asked->settled == NULL && identity->doubt == NULL &&
        mail->text[0] != '\0' && confirmation_read(mail->text) != CONFIRMATION_UNCLEAR)
        return TRUE;
    if (!read_gist(loop, campaign, seat, mail->text, error))
        return FALSE;
    if (before != NULL)
        judge(loop, campaign, seat, before);
    loop->logged = loop->idle > 0 ? count_log(campaign) : 0;
    return TRUE;
}

gboolean
loop_end(const Loop *loop, Campaign *campaign, const Seat *seat, GError **error)
{
    Store *store = campaign->store;
    gboolean eventful = loop->idle > 0 && count_log(campaign) > loop->logged;
    if (loop->over && !eventful) {
        store_cancel_letters_after(store, seat->person, loop->last_letter);
        if (loop->proved && !is_warned(campaign, seat) &&
            !mailer_write(campaign, seat, "loop", json_object(), &(Envelope){.kind = KIND_LOOP},
                          error))
            return FALSE;
    }
    Exchange exchange = {.idle = eventful ? 0 : loop->idle,
                         .words = loop->words,
                         .understood = loop->understood,
                         .refused = loop->refused};
    store_add_exchange(store, seat->person, loop->last_letter, &exchange);
    return TRUE;
}

void
loop_clear(Loop *loop)
{
    g_clear_pointer(&loop->parsed, g_ptr_array_unref);
    g_free(loop->words);
    g_free(loop->understood);
    g_free(loop->refused);
}
