#include "campaign/quoted.h"

#include "campaign/docket.h"
#include "campaign/mailer.h"
#include "common/text.h"
#include "store/letters.h"

enum {
    MAX_ORIGINALS = 20,
    MAX_QUOTED_LINES = 3000,
    MAX_CANDIDATES = 200,
};

static void
append_letter(Store *store, const OutboxRow *row, GString *text)
{
    g_autofree char *words = row != NULL ? store_letter_text(store, row->id) : NULL;
    if (words != NULL)
        g_string_append(g_string_append(text, "(" READING_MARKER ")\n"), words);
}

/* The text of our mails in the reply's thread, or failing that of his last report. */
static char *
originals(Store *store, const Seat *seat, const Reading *mail)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(mail->references->len, MAX_ORIGINALS); i++) {
        const OutboxRow *row = store_letter_by_message_id(store, mail->references->pdata[i]);
        if (row != NULL && row->person == seat->person)
            append_letter(store, row, text);
    }
    if (text->len == 0)
        append_letter(store, store_last_letter(store, seat->person, KIND_REPORT), text);
    return g_string_free(text, FALSE);
}

static int
occurrences(const char *haystack, const char *needle)
{
    int count = 0;
    for (const char *at = haystack; (at = strstr(at, needle)) != NULL; at += strlen(needle))
        count++;
    return count;
}

/* The quoted lines that are his own. Clients rewrap and restyle what they quote, so words are
 * compared and not lines; they are counted, since he may have typed what an example said. */
static GPtrArray *
lines_added(const Reading *mail, const char *original, gboolean nothing_new)
{
    guint count = MIN(mail->quoted->len, MAX_QUOTED_LINES);
    g_autoptr(GString) whole = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_c(g_string_append(whole, mail->quoted->pdata[i]), '\n');
    g_autofree char *quoted_words = text_fold(whole->str);
    g_autofree char *original_words = text_fold(original);
    GPtrArray *added = g_ptr_array_new_with_free_func(g_free);
    if (!nothing_new && strstr(original_words, quoted_words) != NULL)
        return added;
    for (guint i = 0; i < count && added->len < MAX_CANDIDATES; i++) {
        g_autofree char *line = g_strstrip(g_strdup(mail->quoted->pdata[i]));
        g_autofree char *words = text_fold(line);
        if (words[0] == '\0' || g_ptr_array_find_with_equal_func(added, line, g_str_equal, NULL))
            continue;
        gboolean filled_in =
            nothing_new && strchr(line, ':') != NULL && strstr(original, line) == NULL;
        if (filled_in || occurrences(quoted_words, words) > occurrences(original_words, words))
            g_ptr_array_add(added, g_steal_pointer(&line));
    }
    return added;
}

json_t *
quoted_orders(Campaign *campaign, const Seat *seat, const Reading *mail, gboolean nothing_new,
              GError **error)
{
    if (mail->quoted->len == 0)
        return json_array();
    g_autofree char *original = originals(campaign->store, seat, mail);
    g_autoptr(GPtrArray) added = lines_added(mail, original, nothing_new);
    /* A paragraph each, since lines that were apart must not be read as one that has wrapped. */
    g_autoptr(GString) text = g_string_new(NULL);
    EACH (const char, line, added)
        g_string_append_printf(text, "%s\n\n", line);
    Submission trial = {.seat = seat, .text = text->str, .mode = DOCKET_TRIAL};
    json_auto_t *docket = added->len > 0 ? docket_submit(campaign, &trial, error) : json_object();
    if (docket == NULL)
        return NULL;
    json_t *meant = json_array();
    const char *last = NULL;
    size_t i = 0;
    json_t *entry = NULL;
    json_array_foreach (json_object_get(docket, "lines"), i, entry) {
        const char *line = each_item(added, json_integer_value(json_object_get(entry, "line")) / 2);
        if (line == last || json_object_get(entry, "order") == NULL ||
            json_is_true(json_object_get(entry, "kept")))
            continue;
        json_array_append_new(meant, json_string(line));
        last = line;
    }
    return meant;
}
