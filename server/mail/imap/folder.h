/* folder.h - the IMAP commands that read a folder, in plain types. None of them changes anything.
 *
 * Folder names are UTF-8. Listing and fetching act on the folder last opened. */
#pragma once
#include "mail/imap/link.h"

typedef struct {
    guint32 validity;
    guint32 next_uid; /* 0 if the server does not say */
    guint32 count;
} FolderStatus;

typedef struct {
    guint32 uid;
    guint32 size;
    gint64 arrived; /* by the server's clock */
    gboolean empty; /* by the server's word */
    gboolean asked; /* for, along with others */
    GBytes *bytes;  /* once fetched; the array that the entry is in frees them */
} FolderEntry;

typedef struct {
    guint32 after_uid;
    guint32 dated_uid; /* up to here, mail from long before `since` is left out */
    gint64 since;
    guint limit;
} FolderQuery;

gboolean folder_open(ImapLink *link, const char *name, FolderStatus *status, GError **error);

/* Of FolderEntry with only their UIDs, rising. *more says whether the limit cut it short. */
GArray *folder_search(ImapLink *link, FolderQuery query, gboolean *more, GError **error);

/* These fill in the sizes and times, or up to max_bytes of each mail, where the server gives them.
 * If it refuses, the error is TRANSPORT_ERROR_MAIL. */
gboolean folder_describe(ImapLink *link, FolderEntry *entries, guint count, GError **error);
gboolean folder_fetch(ImapLink *link, FolderEntry *entries, guint count, guint32 max_bytes,
                      GError **error);

/* The folder that the server marks as junk, or else one with a usual name; or NULL. */
gboolean folder_find_spam(ImapLink *link, char **name, GError **error);
