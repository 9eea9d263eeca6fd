#include "campaign/turn/preview.h"

#include "campaign/core/outcome.h"
#include "campaign/letters/send_reports.h"
#include "campaign/turn/draft.h"
#include "campaign/turn/review.h"
#include "common/error.h"
#include "common/json/json_get.h"
#include "store/letters.h"

json_t *
preview_turn(Campaign *campaign, GError **error)
{
    gboolean open = campaign->row->phase == PHASE_OPEN;
    g_autoptr(Trial) trial = trial_draft(campaign, error);
    json_t *review = trial != NULL ? review_draft(campaign, error) : NULL;
    json_object_set_new(review, "full", json_true());
    if (review != NULL && open)
        json_object_update_new(review, json_pack("{s:b, s:i}", "preview", TRUE, "draft", 0));
    return review;
}

gboolean
preview_mail_turn(Campaign *campaign, const Seat *umpire, gboolean full, GError **error)
{
    int draft = draft_number(campaign);
    Trial *trial = trial_draft(campaign, error);
    g_autoptr(GBytes) map = trial != NULL ? review_paint(campaign, error) : NULL;
    json_t *review = map != NULL ? review_draft(campaign, error) : NULL;
    trial_end(trial);
    if (review == NULL)
        return FALSE;
    Enclosure enclosure = REVIEW_MAP(map);
    json_object_update_new(review, json_pack("{s:b, s:b, s:s}", "preview", draft == 0, "full",
                                             full || draft == 0, "map", enclosure.cid));
    Envelope envelope = {.kind = KIND_ANSWER, .enclosures = &enclosure, .n_enclosures = 1};
    return mailer_write(campaign, umpire, "review", review, &envelope, error);
}

static json_t *
list_maps(Store *store, const json_t *content)
{
    json_t *maps = json_array();
    size_t i = 0;
    json_t *enclosure = NULL;
    json_array_foreach (json_object_get(content, "enclosures"), i, enclosure) {
        json_t *cid = json_object_get(enclosure, "cid");
        const char *part = json_text_of(enclosure, "part");
        g_autoptr(GBytes) bytes = cid != NULL ? store_part(store, part) : NULL;
        if (bytes == NULL)
            continue;
        g_autofree char *png =
            g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        json_array_append_new(maps, json_pack("{s:O, s:O, s:s}", "name",
                                              json_object_get(enclosure, "filename"), "cid", cid,
                                              "png", png));
    }
    return maps;
}

/* The text of the attached full report, or null. */
static json_t *
find_full_report(Store *store, const json_t *content)
{
    size_t i = 0;
    json_t *enclosure = NULL;
    json_array_foreach (json_object_get(content, "enclosures"), i, enclosure) {
        g_autoptr(GBytes) bytes = g_strcmp0(json_text_of(enclosure, "type"), "text/plain") == 0
                                      ? store_part(store, json_text_of(enclosure, "part"))
                                      : NULL;
        if (bytes != NULL)
            return json_stringn(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }
    return json_null();
}

static json_t *
describe_report(Store *store, const Seat *seat, const OutboxRow *letter)
{
    json_auto_t *content = store_letter_content(store, letter->id);
    return json_pack("{s:s, s:s, s:O, s:O?, s:o, s:o?}", "to", seat->name, "subject",
                     letter->subject, "text", json_object_get(content, "text"), "html",
                     json_object_get(content, "html"), "maps", list_maps(store, content), "full",
                     find_full_report(store, content));
}

/* The report is queued as it would be, and read back before the trial is undone. */
json_t *
preview_report(Campaign *campaign, const char *general, GError **error)
{
    const Seat *seat = seat_find_general(campaign, general, error);
    g_autoptr(Trial) trial = seat != NULL ? trial_draft(campaign, error) : NULL;
    if (trial == NULL)
        return NULL;
    if (outcome_current(campaign).question != NULL) {
        refuse(error, "There is no report yet: the turn stops for your answer. %s",
               outcome_current(campaign).question);
        return NULL;
    }
    if (!send_draft_report(campaign, seat, error))
        return NULL;
    const OutboxRow *letter = store_last_letter(campaign->store, seat->person, KIND_REPORT);
    if (letter == NULL) {
        refuse(error, "%s would get no report.", seat->name);
        return NULL;
    }
    return describe_report(campaign->store, seat, letter);
}

json_t *
preview_sent_report(Campaign *campaign, const Seat *seat, int turn, GError **error)
{
    const OutboxRow *letter =
        store_letter_for_turn(campaign->store, seat->person, KIND_REPORT, turn + seat->delay + 1);
    if (letter == NULL) {
        refuse(error, "%s was sent no report on turn %d.", seat->name, turn);
        return NULL;
    }
    return describe_report(campaign->store, seat, letter);
}

gboolean
preview_mail_report(Campaign *campaign, const Seat *umpire, const char *general, Envelope envelope,
                    GError **error)
{
    json_auto_t *report = preview_report(campaign, general, error);
    if (report == NULL)
        return FALSE;
    const json_t *maps = json_object_get(report, "maps");
    g_autofree Enclosure *enclosures = g_new0(Enclosure, json_array_size(maps));
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const char *png = NULL;
        gsize size = 0;
        json_unpack(json_array_get(maps, i), "{s:s, s:s, s:s}", "name", &enclosures[i].filename,
                    "cid", &enclosures[i].cid, "png", &png);
        guchar *bytes = g_base64_decode(png, &size);
        enclosures[i].type = "image/png";
        enclosures[i].data = g_bytes_new_take(bytes, size);
        g_ptr_array_add(pictures, enclosures[i].data);
    }
    envelope.enclosures = enclosures;
    envelope.n_enclosures = pictures->len;
    g_autoptr(Letter) letter = g_new(Letter, 1);
    *letter =
        (Letter){g_strdup_printf("Preview for %s: %s", json_text_of(report, "to"),
                                 json_text_of(report, "subject")),
                 g_strdup(json_text_of(report, "text")), g_strdup(json_text_of(report, "html")),
                 g_strdup(json_text_of(report, "full"))};
    mailer_send(campaign, umpire, letter, &envelope);
    return TRUE;
}
