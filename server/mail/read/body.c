#include "mail/read/body.h"

#include "common/pattern.h"
#include "common/text.h"
#include "mail/mime.h"
#include "mail/read/decode.h"
#include "mail/read/problem.h"
#include "mail/read/reply.h"

#include <string.h>

enum {
    MAX_FILENAME = 120
};

typedef struct {
    Lines *lines;     /* the body's parts, end to end */
    GPtrArray *files; /* of GMimeObject: every other part, in order */
    gsize text_bytes; /* read so far */
    gsize html_bytes; /* parsed so far, even if the plain part then stood in */
    gboolean damaged; /* some bytes could not be decoded */
} Body;

static gboolean
is_type(GMimeObject *object, const char *type, const char *subtype)
{
    return g_mime_content_type_is_type(g_mime_object_get_content_type(object), type, subtype);
}

static gboolean
has_parameter(GMimeObject *object, const char *name, const char *value)
{
    const char *found = g_mime_object_get_content_type_parameter(object, name);
    return found != NULL && g_ascii_strcasecmp(found, value) == 0;
}

static const char *
filename_of(GMimeObject *object)
{
    const char *name = g_mime_object_get_content_disposition_parameter(object, "filename");
    return name != NULL ? name : g_mime_object_get_content_type_parameter(object, "name");
}

static gboolean
is_named(GMimeObject *object, const char *pattern)
{
    const char *name = filename_of(object);
    return name != NULL && pattern_matches(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW);
}

static gboolean
is_body_text(GMimeObject *object)
{
    if (!GMIME_IS_PART(object) ||
        !(is_type(object, "text", "plain") || is_type(object, "text", "html")))
        return FALSE;
    /* Exchange turns the text that follows a picture into an attachment with such a name. */
    return (filename_of(object) == NULL && !g_mime_part_is_attachment(GMIME_PART(object))) ||
           is_named(object, "^ATT\\d{5}\\.(txt|html?)$");
}

/* A full report of our own, which some clients send back with a reply, lists orders but gives none.
 */
static gboolean
is_text_file(GMimeObject *object)
{
    return GMIME_IS_PART(object) && !is_named(object, "^full-report") &&
           (is_type(object, "text", "plain") ||
            (is_type(object, "application", "octet-stream") && is_named(object, "\\.te?xt$")));
}

/* Signatures, keys and cards, which say nothing to an umpire. */
static gboolean
is_credential(GMimeObject *object)
{
    return is_type(object, "application", "pgp-signature") ||
           is_type(object, "application", "pgp-keys") ||
           is_type(object, "application", "pkcs7-signature") ||
           is_type(object, "application", "x-pkcs7-signature") ||
           is_type(object, "text", "vcard") || is_type(object, "text", "x-vcard");
}

static gboolean
is_encrypted(GMimeObject *object)
{
    return is_type(object, "multipart", "encrypted") ||
           is_type(object, "application", "pkcs7-mime") ||
           is_type(object, "application", "x-pkcs7-mime");
}

static gboolean
read_text(Body *body, GMimeObject *part, Lines *lines, GError **error)
{
    g_autoptr(GByteArray) bytes = decode_content(GMIME_PART(part));
    gboolean html = is_type(part, "text", "html");
    body->text_bytes += bytes->len;
    body->html_bytes += html ? bytes->len : 0;
    if (body->text_bytes > READING_MAX_TEXT_BYTES ||
        (html && body->html_bytes > READING_MAX_TEXT_BYTES))
        return refuse(error, "Your mail has more than %d MB of text." SEND_AFRESH,
                      READING_MAX_TEXT_BYTES / (1024 * 1024));
    if (decode_is_cut_short(GMIME_PART(part)))
        return refuse(error, CUT_SHORT);
    g_autofree char *text =
        text_to_utf8((const char *)bytes->data, bytes->len, decode_charset(part), &body->damaged);
    if (html)
        return lines_from_html(lines, text, error);
    PlainFormat format = PLAIN_FIXED;
    if (has_parameter(part, "format", "flowed"))
        format = has_parameter(part, "delsp", "yes") ? PLAIN_FLOWED_DELSP : PLAIN_FLOWED;
    return lines_from_plain(lines, text, format, error);
}

static gboolean
holds_text(GMimeObject *object, const char *subtype)
{
    if (!GMIME_IS_MULTIPART(object))
        return is_type(object, "text", subtype) && is_body_text(object);
    for (int i = 0; i < g_mime_multipart_get_count(GMIME_MULTIPART(object)); i++) {
        if (holds_text(g_mime_multipart_get_part(GMIME_MULTIPART(object), i), subtype))
            return TRUE;
    }
    return FALSE;
}

static GMimeObject *
find_alternative(GMimeMultipart *multipart, const char *subtype)
{
    for (int i = g_mime_multipart_get_count(multipart); i > 0; i--) {
        if (holds_text(g_mime_multipart_get_part(multipart, i - 1), subtype))
            return g_mime_multipart_get_part(multipart, i - 1);
    }
    return NULL;
}

static gboolean gather(Body *body, GMimeObject *object, GError **error);

/* HTML is what the sender saw. The plain part serves if the HTML is empty or cannot be read, and
 * for a clear-signed mail, whose armour only the plain part has in good order. */
static gboolean
gather_alternative(Body *body, GMimeObject *html, GMimeObject *plain, GError **error)
{
    if (html == NULL || plain == NULL || html == plain)
        return gather(body, html != NULL ? html : plain, error);
    const Body before = *body;
    guint lines = body->lines->len;
    guint files = body->files->len;
    if (gather(body, html, NULL)) {
        guint first = lines_skip_blanks(body->lines, lines);
        if (first < body->lines->len &&
            !g_str_has_prefix(line_at(body->lines, first)->text, "-----BEGIN PGP "))
            return TRUE;
    }
    body->text_bytes = before.text_bytes;
    body->damaged = before.damaged;
    g_array_set_size(body->lines, lines);
    g_ptr_array_set_size(body->files, (int)files);
    return gather(body, plain, error);
}

static gboolean
gather_multipart(Body *body, GMimeMultipart *multipart, GError **error)
{
    GMimeObject *html = NULL;
    GMimeObject *plain = NULL;
    if (is_type(GMIME_OBJECT(multipart), "multipart", "alternative")) {
        html = find_alternative(multipart, "html");
        plain = find_alternative(multipart, "plain");
    }
    gboolean chosen = html != NULL || plain != NULL;
    if (chosen && !gather_alternative(body, html, plain, error))
        return FALSE;
    int count = g_mime_multipart_get_count(multipart);
    for (int i = 0; i < count; i++) {
        GMimeObject *part = g_mime_multipart_get_part(multipart, i);
        /* Some senders put attachments among the alternatives. */
        if (chosen && (part == html || part == plain || filename_of(part) == NULL))
            continue;
        if (!gather(body, part, error))
            return FALSE;
    }
    return count > 0 || refuse(error, "Your mail's parts could not be found." SEND_AFRESH);
}

static gboolean
gather(Body *body, GMimeObject *object, GError **error)
{
    if (is_encrypted(object))
        return refuse(error, ENCRYPTED);
    if (GMIME_IS_MULTIPART(object))
        return gather_multipart(body, GMIME_MULTIPART(object), error);
    if (is_body_text(object)) {
        lines_add(body->lines, "", LINE_NEW);
        return read_text(body, object, body->lines, error);
    }
    if (!is_credential(object))
        g_ptr_array_add(body->files, object);
    return TRUE;
}

/* The new text so far. */
typedef struct {
    GString *text;
    GString *roles;
    guint count;
    guint sorted; /* lines of any role, in the body and the attachments */
} Written;

static gboolean
add_new_line(Written *written, const char *text, gboolean new_paragraph, GError **error)
{
    if (++written->count > READING_MAX_LINES)
        return refuse(error, "Your mail has more than %d new lines. Please send it in parts.",
                      READING_MAX_LINES);
    if (g_utf8_strlen(text, -1) > READING_MAX_LINE_CHARS)
        return refuse(error,
                      "Line %u of your mail is longer than %d characters. Please break it up.",
                      written->count, READING_MAX_LINE_CHARS);
    if (new_paragraph && written->text->len > 0)
        g_string_append_c(written->text, '\n');
    g_string_append_printf(written->text, "%s\n", text);
    return TRUE;
}

static char
role_letter(const Line *line)
{
    static const char letters[] = {
        [LINE_NEW] = 'n', [LINE_QUOTED] = 'q', [LINE_INTRODUCTION] = 'i', [LINE_DROPPED] = 'd'};
    if (*line->text == '\0')
        return ' ';
    return line->unmarked ? 'u' : letters[line->role];
}

static gboolean
sort_lines(Lines *lines, Written *written, Reading *reading, GError **error)
{
    if (!lines_check_count(written->sorted += lines->len, error))
        return FALSE;
    reply_mark_history(lines);
    reply_mark_boilerplate(lines);
    gboolean new_paragraph = TRUE;
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = line_at(lines, i);
        gboolean is_written = line->role == LINE_NEW && *line->text != '\0';
        if (is_written && !add_new_line(written, line->text, new_paragraph, error))
            return FALSE;
        if (*line->text != '\0' && (line->role == LINE_QUOTED || line->role == LINE_DROPPED))
            g_ptr_array_add(line->role == LINE_QUOTED ? reading->quoted : reading->dropped,
                            g_strdup(line->text));
        g_string_append_c(written->roles, role_letter(line));
        new_paragraph = !is_written;
    }
    g_string_append_c(written->roles, ' ');
    return TRUE;
}

/* Whether a picture shows only in history or a signature, as our own map does in a reply. */
static gboolean
came_along(GMimeObject *file, const Lines *lines)
{
    const char *cid = g_mime_object_get_content_id(file);
    if (cid == NULL)
        return FALSE;
    g_autofree char *wanted = g_strdup_printf("<%s>", cid);
    gboolean shown = FALSE;
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = line_at(lines, i);
        if (line->pictures == NULL || strstr(line->pictures, wanted) == NULL)
            continue;
        if (line->role == LINE_NEW)
            return FALSE;
        shown = TRUE;
    }
    return shown;
}

static char *
describe_file(GMimeObject *file)
{
    if (filename_of(file) != NULL)
        return mime_flatten(filename_of(file), MAX_FILENAME);
    g_autofree char *type = g_mime_content_type_get_mime_type(g_mime_object_get_content_type(file));
    g_autofree char *words = g_strdup_printf("an unnamed attachment (%s)", type);
    return mime_flatten(words, MAX_FILENAME);
}

static gboolean
read_file(Body *body, GMimeObject *file, Written *written, Reading *reading, GError **error)
{
    if (is_text_file(file)) {
        body->damaged = FALSE;
        g_autoptr(Lines) lines = lines_new();
        if (!read_text(body, file, lines, error))
            return FALSE;
        if (!body->damaged)
            return sort_lines(lines, written, reading, error);
    }
    if (!came_along(file, body->lines))
        g_ptr_array_add(reading->unread, describe_file(file));
    return TRUE;
}

gboolean
body_read(GMimeObject *root, Reading *reading, GError **error)
{
    g_autoptr(Lines) lines = lines_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) roles = g_string_new(NULL);
    Body body = {.lines = lines, .files = files};
    Written written = {.text = text, .roles = roles};
    if (!gather(&body, root, error) || !sort_lines(lines, &written, reading, error))
        return FALSE;
    for (guint i = 0; body.damaged && i < lines->len; i++) {
        const Line *line = line_at(lines, i);
        if (line->role == LINE_NEW && strstr(line->text, REPLACEMENT_CHARACTER) != NULL)
            return refuse(error, "Your mail holds bytes that are not text in the character set "
                                 "that it names." SEND_AFRESH);
    }
    for (guint i = 0; i < files->len; i++) {
        if (!read_file(&body, files->pdata[i], &written, reading, error))
            return FALSE;
    }
    g_free(reading->text);
    reading->text = g_strdup(text->str);
    reading->roles = g_strdup(roles->str);
    return TRUE;
}
