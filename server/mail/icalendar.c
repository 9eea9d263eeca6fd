#include "mail/icalendar.h"

enum {
    MAX_LINE_BYTES = 75,
};

static void
add_line(GString *file, const char *name, const char *value)
{
    g_autofree char *line = g_strconcat(name, ":", value, NULL);
    gssize column = 0;
    for (const char *at = line; *at != '\0'; at = g_utf8_next_char(at)) {
        gssize length = g_utf8_next_char(at) - at;
        if (column + length > MAX_LINE_BYTES) {
            g_string_append(file, "\r\n ");
            column = 1;
        }
        g_string_append_len(file, at, length);
        column += length;
    }
    g_string_append(file, "\r\n");
}

static void
add_text(GString *file, const char *name, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = valid; *at != '\0'; at++) {
        if (strchr("\\;,\n", *at) != NULL)
            g_string_append_printf(escaped, "\\%c", *at == '\n' ? 'n' : *at);
        else if (!g_ascii_iscntrl(*at))
            g_string_append_c(escaped, *at);
    }
    add_line(file, name, escaped->str);
}

static void
add_time(GString *file, const char *name, gint64 time)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(time);
    g_autofree char *text = g_date_time_format(utc, "%Y%m%dT%H%M%SZ");
    add_line(file, name, text);
}

GBytes *
icalendar_write(const Appointment *appointment)
{
    GString *file =
        g_string_new("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Umpire//Umpire//EN\r\n"
                     "METHOD:PUBLISH\r\nBEGIN:VEVENT\r\n");
    g_autofree char *address = g_uri_escape_string(appointment->organiser, "@+", FALSE);
    g_autofree char *organiser = g_strconcat("mailto:", address, NULL);
    add_text(file, "UID", appointment->uid);
    g_string_append_printf(file, "SEQUENCE:%d\r\n", appointment->sequence);
    add_time(file, "DTSTAMP", appointment->stamp);
    add_time(file, "DTSTART", appointment->time);
    add_line(file, "STATUS", appointment->cancelled ? "CANCELLED" : "CONFIRMED");
    add_line(file, "ORGANIZER", organiser);
    add_text(file, "SUMMARY", appointment->summary);
    add_text(file, "DESCRIPTION", appointment->description);
    g_string_append(file, "TRANSP:TRANSPARENT\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n");
    return g_string_free_to_bytes(file);
}
