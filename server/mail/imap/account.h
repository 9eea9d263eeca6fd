/* account.h - a link and its open folder, which are made again whenever they are needed. */
#pragma once
#include "mail/imap/folder.h"

/* A zeroed account, with its login's settings and `cancel` filled in, is ready. */
typedef struct {
    Login login;
    GCancellable *cancel;
    ImapLink *link;   /* NULL while there is none */
    const char *open; /* borrowed, and compared by its address */
} ImapAccount;

/* A folder, for as long as its UIDs keep their meaning. */
typedef struct {
    const char *name;
    guint32 validity;
} Folder;

/* Does nothing if there is a link. */
gboolean account_connect(ImapAccount *account, GError **error);
void account_disconnect(ImapAccount *account);

gboolean account_open(ImapAccount *account, const char *name, FolderStatus *status, GError **error);

/* Opens the folder unless it is open. Fails if it has been renumbered. */
gboolean account_enter(ImapAccount *account, Folder folder, GError **error);

/* Opens it afresh after a fetch that failed, on a new link if `cause` has spoilt the old. */
gboolean account_recover(ImapAccount *account, Folder folder, const GError *cause, GError **error);
