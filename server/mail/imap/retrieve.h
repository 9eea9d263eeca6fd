/* retrieve.h - getting mail from a server that may refuse one, or hang up over it.
 *
 * One such mail must not hold up the rest. But a server that gives no mail at all is out of order,
 * and then nothing may be passed over. So a mail counts as withheld only if the server fails over
 * it both before and after it has given another. A call fails only where the server as a whole
 * does.
 */
#pragma once
#include "mail/imap/account.h"

/* As folder_search, with the sizes and times. It ends early, with an entry that has neither, at a
 * mail that the server will not describe. */
GArray *retrieve_list(ImapAccount *account, Folder folder, FolderQuery query, gboolean *more,
                      GError **error);

/* Saves round trips: fetches as many of these as make a small load, in one command. Those that are
 * left with no bytes must be asked for singly. */
gboolean retrieve_ahead(ImapAccount *account, Folder folder, FolderEntry *entries, guint count,
                        GError **error);

/* Asks once for a mail. If it is still without bytes, *withheld says why, unless it is deleted. */
gboolean retrieve_once(ImapAccount *account, Folder folder, FolderEntry *entry, GError **withheld,
                       GError **error);

/* The same, by the rule above. The other mail may be in `other`, unless its name is NULL. */
gboolean retrieve(ImapAccount *account, Folder folder, Folder other, FolderEntry *entry,
                  GError **withheld, GError **error);
