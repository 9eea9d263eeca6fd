/* dropbox.h - Maildirs. (libetpan exports every name that starts with "maildir".) */
#pragma once
#include <glib.h>

/* The two Maildirs of a home. */
#define DROPBOX_IN "inbox"
#define DROPBOX_OUT "sent"

/* Makes the Maildir HOME/NAME, private to its owner, unless it is there. */
gboolean dropbox_create(const char *home, const char *name, GError **error);

/* Puts a mail, whole and durably, in HOME/NAME/new. File names sort in the order of writing. */
gboolean dropbox_put(const char *home, const char *name, GBytes *mail, GError **error);
