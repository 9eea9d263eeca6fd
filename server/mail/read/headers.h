/* headers.h - a mail's own header block.
 *
 * The block is split here, not by GMime, so that a field past the limit never reaches GMime and
 * the sender of a mail with a hopeless body is still known. */
#pragma once
#include "mail/reading.h"

typedef struct {
    char *name;
    char *value; /* unfolded and trimmed, but not decoded */
} Header;

typedef struct {
    GPtrArray *fields; /* of Header, in order */
    gsize body;        /* where the body begins */
    GError *problem;   /* set if some of the block was left out */
} Headers;

Headers *headers_split(const char *raw, gsize size);
void headers_free(Headers *headers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Headers, headers_free)

/* The topmost field of that name, or NULL. */
const char *headers_get(const Headers *headers, const char *name);

/* Fills in sender, recipients, ids, subject, date and authentication. */
void headers_read(const Headers *headers, Reading *reading);

/* The first message id in a field's value, or NULL. */
char *headers_first_id(const char *value);
