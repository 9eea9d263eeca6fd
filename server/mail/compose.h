/* compose.h - builds the bytes of one outgoing mail.
 *
 * A pure function: the same composition gives the same bytes, with no clock, randomness or host
 * name in them. Lines end in CRLF and are 7-bit. Names and the subject may be anyone's text: they
 * are flattened to one line and capped. Everything is borrowed. */
#pragma once
#include <glib.h>

typedef struct {
    const char *filename;
    const char *type; /* "image/png", "application/json", "text/calendar; method=PUBLISH" */
    const char *cid;  /* what the HTML writes after "cid:"; NULL for a plain attachment */
    GBytes *data;
} Enclosure;

typedef struct {
    const char *from;
    const char *from_name; /* optional */
    const char *to;
    const char *to_name;  /* optional */
    const char *reply_to; /* optional; shown under from_name */
    const char *subject;
    const char *message_id;  /* without angle brackets; the MIME boundaries derive from it */
    const char *in_reply_to; /* optional; left out if it is not fit for a header */
    /* Optional, NULL-ended, oldest first. References is these, then in_reply_to. */
    const char *const *references;
    gint64 date;      /* Unix seconds */
    gboolean replied; /* RFC 3834: "auto-replied" if it answers a mail, else "auto-generated" */

    /* READING_MARKER (mail/reading.h) is put at the head of each body. */
    const char *text;
    const char *html; /* optional */
    const Enclosure *enclosures;
    gsize n_enclosures;
} Composition;

/* Fails, with a sentence in *error, only on a bad address, Message-ID or cid. */
GBytes *mail_compose(const Composition *composition, GError **error);
