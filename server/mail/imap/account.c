#include "mail/imap/account.h"

gboolean
account_connect(ImapAccount *account, GError **error)
{
    if (account->link == NULL)
        account->link = imap_link_open(&account->login, account->cancel, error);
    return account->link != NULL;
}

void
account_disconnect(ImapAccount *account)
{
    g_clear_pointer(&account->link, imap_link_free);
    account->open = NULL;
}

gboolean
account_open(ImapAccount *account, const char *name, FolderStatus *status, GError **error)
{
    account->open = name;
    return account_connect(account, error) && folder_open(account->link, name, status, error);
}

gboolean
account_enter(ImapAccount *account, Folder folder, GError **error)
{
    FolderStatus status;
    if (account->open == folder.name)
        return TRUE;
    if (!account_open(account, folder.name, &status, error))
        return FALSE;
    if (status.validity == folder.validity)
        return TRUE;
    g_set_error(error, TRANSPORT_ERROR, TRANSPORT_ERROR_NETWORK,
                "The folder \"%s\" was renumbered while it was being read.", folder.name);
    return FALSE;
}

gboolean
account_recover(ImapAccount *account, Folder folder, const GError *cause, GError **error)
{
    account->open = NULL;
    if (cause->code == TRANSPORT_ERROR_MAIL && account_enter(account, folder, NULL))
        return TRUE;
    account_disconnect(account);
    if (!account_enter(account, folder, error))
        return FALSE;
    g_info("Connected to the IMAP server again, in the middle of a fetch. %s", cause->message);
    return TRUE;
}
