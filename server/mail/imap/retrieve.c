#include "mail/imap/retrieve.h"

#include "mail/mailbox.h"
#include "mail/reading.h"

enum {
    LOAD_MAILS = 50,
    LOAD_BYTES = 1 << 20,
};

static FolderEntry *
entry_at(GArray *entries, guint index)
{
    return &g_array_index(entries, FolderEntry, index);
}

GArray *
retrieve_list(ImapAccount *account, Folder folder, FolderQuery query, gboolean *more,
              GError **error)
{
    g_autoptr(GArray) entries = folder_search(account->link, query, more, error);
    g_autoptr(GError) cause = NULL;
    if (entries == NULL || entries->len == 0 ||
        folder_describe(account->link, entry_at(entries, 0), entries->len, &cause))
        return g_steal_pointer(&entries);
    if (!account_recover(account, folder, cause, error))
        return NULL;
    g_clear_error(&cause);
    guint count = 0;
    while (count < entries->len && cause == NULL)
        folder_describe(account->link, entry_at(entries, count++), 1, &cause);
    if (cause != NULL && !account_recover(account, folder, cause, error))
        return NULL;
    *more = *more || count < entries->len;
    g_array_set_size(entries, count);
    return g_steal_pointer(&entries);
}

gboolean
retrieve_ahead(ImapAccount *account, Folder folder, FolderEntry *entries, guint count,
               GError **error)
{
    guint load = 0;
    for (guint64 size = 0; load < MIN(count, LOAD_MAILS); load++) {
        size += entries[load].size;
        if (size >= LOAD_BYTES)
            break;
        entries[load].asked = TRUE;
    }
    if (load < 2)
        return TRUE;
    g_autoptr(GError) cause = NULL;
    if (!account_enter(account, folder, error))
        return FALSE;
    if (!folder_fetch(account->link, entries, load, LOAD_BYTES, &cause))
        return account_recover(account, folder, cause, error);
    /* A server may understate a size. */
    for (guint i = 0; i < load; i++)
        if (entries[i].bytes != NULL && g_bytes_get_size(entries[i].bytes) >= LOAD_BYTES)
            g_clear_pointer(&entries[i].bytes, g_bytes_unref);
    return TRUE;
}

static GArray *
list_after(ImapAccount *account, guint32 uid, guint limit, GError **error)
{
    gboolean more = FALSE;
    return folder_search(account->link, (FolderQuery){.after_uid = uid, .limit = limit}, &more,
                         error);
}

gboolean
retrieve_once(ImapAccount *account, Folder folder, FolderEntry *entry, GError **withheld,
              GError **error)
{
    guint32 max_bytes =
        entry->size > READING_MAX_BYTES ? MAILBOX_HEAD_BYTES : READING_MAX_BYTES + 1;
    g_autoptr(GError) cause = NULL;
    if (!account_enter(account, folder, error))
        return FALSE;
    if (folder_fetch(account->link, entry, 1, max_bytes, &cause) && entry->bytes != NULL)
        return TRUE;
    if (cause == NULL)
        cause = g_error_new(TRANSPORT_ERROR, TRANSPORT_ERROR_MAIL, "The answer holds no mail.");
    g_autoptr(GArray) left = account_recover(account, folder, cause, error)
                                 ? list_after(account, entry->uid - 1, 1, error)
                                 : NULL;
    if (left != NULL && left->len > 0 && entry_at(left, 0)->uid == entry->uid)
        g_propagate_error(withheld, g_steal_pointer(&cause));
    return left != NULL;
}

/* Sets *gives if the folder's newest, middle or oldest mail can be had. `except` is not tried. */
static gboolean
try_others(ImapAccount *account, Folder folder, guint32 except, gboolean *gives, GError **error)
{
    g_autoptr(GArray) all =
        account_enter(account, folder, error) ? list_after(account, 0, G_MAXUINT, error) : NULL;
    if (all == NULL)
        return FALSE;
    for (guint i = all->len; i > 0; i--)
        if (entry_at(all, i - 1)->uid == except)
            g_array_remove_index(all, i - 1);
    const guint choices[] = {all->len - 1, 0, all->len / 2};
    for (guint i = 0; i < MIN(all->len, G_N_ELEMENTS(choices)) && !*gives; i++) {
        FolderEntry *entry = entry_at(all, choices[i]);
        if (!retrieve_once(account, folder, entry, NULL, error))
            return FALSE;
        *gives = entry->bytes != NULL;
    }
    return TRUE;
}

gboolean
retrieve(ImapAccount *account, Folder folder, Folder other, FolderEntry *entry, GError **withheld,
         GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!retrieve_once(account, folder, entry, &cause, error))
        return FALSE;
    if (cause == NULL)
        return TRUE;
    gboolean gives = FALSE;
    if (!try_others(account, folder, entry->uid, &gives, error) ||
        (!gives && other.name != NULL && !try_others(account, other, 0, &gives, error)))
        return FALSE;
    /* Twice, since a failure leaves a fresh link, and the old may merely have been worn out. */
    if (gives)
        return retrieve_once(account, folder, entry, NULL, error) &&
               (entry->bytes != NULL || retrieve_once(account, folder, entry, withheld, error));
    g_propagate_prefixed_error(error, g_steal_pointer(&cause),
                               "It gives neither %s UID %u nor any other mail. ", folder.name,
                               entry->uid);
    return FALSE;
}
