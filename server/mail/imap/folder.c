#include "mail/imap/folder.h"

#define DAY_SECONDS ((gint64)24 * 60 * 60)
#define FOLDER_CHARSET "UTF-7-IMAP"
#define SPAM_NAMES "^(INBOX[./]|\\[[^]]*\\]/)?(spam|junk|junk e-?mail|junk mail|bulk|bulk mail)$"

static char *
convert_name(const char *name, const char *to, const char *from)
{
    char *converted = g_convert(name, -1, to, from, NULL, NULL, NULL);
    return converted != NULL ? converted : g_strdup(name);
}

gboolean
folder_open(ImapLink *link, const char *name, FolderStatus *status, GError **error)
{
    g_autofree char *encoded = convert_name(name, FOLDER_CHARSET, "UTF-8");
    g_autofree char *action = g_strdup_printf("Opening the folder \"%s\"", name);
    int result = mailimap_examine(link->session, encoded);
    if (!imap_link_check(link, result, TRANSPORT_ERROR_FOLDER, action, error))
        return FALSE;
    const struct mailimap_selection_info *info = link->session->imap_selection_info;
    *status = (FolderStatus){info->sel_uidvalidity, info->sel_uidnext, info->sel_exists};
    return TRUE;
}

static struct mailimap_search_key *
key_after(guint32 uid)
{
    return mailimap_search_key_new_uid(mailimap_set_new_interval(uid + 1, 0));
}

/* SINCE counts whole days in a zone of the server's choosing, so it is given a day to spare. */
static struct mailimap_search_key *
search_key(FolderQuery query)
{
    if (query.after_uid >= query.dated_uid)
        return key_after(query.after_uid);
    g_autoptr(GDateTime) day = g_date_time_new_from_unix_utc(MAX(query.since - DAY_SECONDS, 0));
    struct mailimap_search_key *since = mailimap_search_key_new_since(mailimap_date_new(
        g_date_time_get_day_of_month(day), g_date_time_get_month(day), g_date_time_get_year(day)));
    struct mailimap_search_key *key = mailimap_search_key_new_multiple_empty();
    mailimap_search_key_multiple_add(key, key_after(query.after_uid));
    mailimap_search_key_multiple_add(key,
                                     mailimap_search_key_new_or(since, key_after(query.dated_uid)));
    return key;
}

static int
compare_entries(gconstpointer a, gconstpointer b)
{
    guint32 x = ((const FolderEntry *)a)->uid;
    guint32 y = ((const FolderEntry *)b)->uid;
    return (x > y) - (x < y);
}

static void
clear_entry(gpointer entry)
{
    g_clear_pointer(&((FolderEntry *)entry)->bytes, g_bytes_unref);
}

/* "n:*" always matches the last mail, even one below n. */
GArray *
folder_search(ImapLink *link, FolderQuery query, gboolean *more, GError **error)
{
    clist *uids = NULL;
    struct mailimap_search_key *key = search_key(query);
    int result = mailimap_uid_search(link->session, NULL, key, &uids);
    mailimap_search_key_free(key);
    if (!imap_link_check(link, result, TRANSPORT_ERROR_NETWORK, "The search for new mail", error))
        return NULL;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(FolderEntry));
    g_array_set_clear_func(entries, clear_entry);
    *more = FALSE;
    if (uids == NULL)
        return entries;
    for (clistiter *at = clist_begin(uids); at != NULL; at = at->next) {
        FolderEntry entry = {.uid = *(const uint32_t *)at->data, .arrived = query.since};
        if (entry.uid > query.after_uid)
            g_array_append_val(entries, entry);
    }
    mailimap_search_result_free(uids);
    g_array_sort(entries, compare_entries);
    *more = entries->len > query.limit;
    return g_array_set_size(entries, MIN(entries->len, query.limit));
}

/* Takes what is wanted, which ends with NULL. The caller frees the list of mailimap_msg_att. */
static clist *
fetch(ImapLink *link, const FolderEntry *entries, guint count, struct mailimap_fetch_att **wanted,
      GError **error)
{
    struct mailimap_set *set = mailimap_set_new_empty();
    for (guint i = 0; i < count; i++)
        mailimap_set_add_single(set, entries[i].uid);
    struct mailimap_fetch_type *type = mailimap_fetch_type_new_fetch_att_list_empty();
    mailimap_fetch_type_new_fetch_att_list_add(type, mailimap_fetch_att_new_uid());
    for (; *wanted != NULL; wanted++)
        mailimap_fetch_type_new_fetch_att_list_add(type, *wanted);
    clist *mails = NULL;
    int result = mailimap_uid_fetch(link->session, set, type, &mails);
    mailimap_fetch_type_free(type);
    mailimap_set_free(set);
    if (!imap_link_check(link, result, TRANSPORT_ERROR_MAIL, "Fetching mail", error))
        return NULL;
    return mails != NULL ? mails : clist_new();
}

static const struct mailimap_msg_att_static *
attribute(const struct mailimap_msg_att *mail, int type)
{
    for (clistiter *at = mail->att_list != NULL ? clist_begin(mail->att_list) : NULL; at != NULL;
         at = at->next) {
        const struct mailimap_msg_att_item *item = at->data;
        if (item->att_type == MAILIMAP_MSG_ATT_ITEM_STATIC &&
            item->att_data.att_static->att_type == type)
            return item->att_data.att_static;
    }
    return NULL;
}

/* A server may slip in news of other mail, such as a changed flag. */
static const struct mailimap_msg_att_static *
find(const clist *mails, guint32 uid, int type)
{
    for (clistiter *at = clist_begin(mails); at != NULL; at = at->next) {
        const struct mailimap_msg_att_static *id = attribute(at->data, MAILIMAP_MSG_ATT_UID);
        if (id != NULL && id->att_data.att_uid == uid && attribute(at->data, type) != NULL)
            return attribute(at->data, type);
    }
    return NULL;
}

static gint64
unix_time(const struct mailimap_date_time *date, gint64 fallback)
{
    g_autoptr(GDateTime) local = g_date_time_new_utc(date->dt_year, date->dt_month, date->dt_day,
                                                     date->dt_hour, date->dt_min, date->dt_sec);
    gint64 offset_minutes = date->dt_zone / 100 * 60 + date->dt_zone % 100;
    return local != NULL ? g_date_time_to_unix(local) - offset_minutes * 60 : fallback;
}

gboolean
folder_describe(ImapLink *link, FolderEntry *entries, guint count, GError **error)
{
    struct mailimap_fetch_att *wanted[] = {mailimap_fetch_att_new_rfc822_size(),
                                           mailimap_fetch_att_new_internaldate(), NULL};
    clist *mails = fetch(link, entries, count, wanted, error);
    if (mails == NULL)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        FolderEntry *entry = &entries[i];
        const struct mailimap_msg_att_static *size =
            find(mails, entry->uid, MAILIMAP_MSG_ATT_RFC822_SIZE);
        const struct mailimap_msg_att_static *date =
            find(mails, entry->uid, MAILIMAP_MSG_ATT_INTERNALDATE);
        if (size != NULL)
            entry->size = size->att_data.att_rfc822_size;
        entry->empty = size != NULL && entry->size == 0;
        if (date != NULL && date->att_data.att_internal_date != NULL)
            entry->arrived = unix_time(date->att_data.att_internal_date, entry->arrived);
    }
    mailimap_fetch_list_free(mails);
    return TRUE;
}

gboolean
folder_fetch(ImapLink *link, FolderEntry *entries, guint count, guint32 max_bytes, GError **error)
{
    struct mailimap_fetch_att *wanted[] = {
        mailimap_fetch_att_new_body_peek_section_partial(mailimap_section_new(NULL), 0, max_bytes),
        NULL};
    clist *mails = fetch(link, entries, count, wanted, error);
    if (mails == NULL)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        const struct mailimap_msg_att_static *found =
            find(mails, entries[i].uid, MAILIMAP_MSG_ATT_BODY_SECTION);
        const struct mailimap_msg_att_body_section *body =
            found != NULL ? found->att_data.att_body_section : NULL;
        clear_entry(&entries[i]);
        /* No text for a mail that is not empty is a refusal in disguise. */
        if (body != NULL && body->sec_body_part != NULL &&
            (body->sec_length > 0 || entries[i].empty))
            entries[i].bytes = g_bytes_new(body->sec_body_part, body->sec_length);
    }
    mailimap_fetch_list_free(mails);
    return TRUE;
}

static gboolean
is_marked_junk(const struct mailimap_mailbox_list *folder)
{
    const clist *flags = folder->mb_flag != NULL ? folder->mb_flag->mbf_oflags : NULL;
    for (clistiter *at = flags != NULL ? clist_begin(flags) : NULL; at != NULL; at = at->next) {
        const struct mailimap_mbx_list_oflag *flag = at->data;
        if (flag->of_flag_ext != NULL && g_ascii_strcasecmp(flag->of_flag_ext, "Junk") == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
can_be_opened(const struct mailimap_mailbox_list *folder)
{
    return folder->mb_flag == NULL || folder->mb_flag->mbf_type != MAILIMAP_MBX_LIST_FLAGS_SFLAG ||
           folder->mb_flag->mbf_sflag != MAILIMAP_MBX_LIST_SFLAG_NOSELECT;
}

gboolean
folder_find_spam(ImapLink *link, char **name, GError **error)
{
    clist *folders = NULL;
    int result = mailimap_list(link->session, "", "*", &folders);
    if (!imap_link_check(link, result, TRANSPORT_ERROR_NETWORK, "Listing the folders", error))
        return FALSE;
    *name = NULL;
    if (folders == NULL)
        return TRUE;
    const char *best = NULL;
    for (clistiter *at = clist_begin(folders); at != NULL; at = at->next) {
        const struct mailimap_mailbox_list *folder = at->data;
        if (can_be_opened(folder) &&
            (is_marked_junk(folder) ||
             (best == NULL && g_regex_match_simple(SPAM_NAMES, folder->mb_name,
                                                   G_REGEX_CASELESS | G_REGEX_RAW, 0))))
            best = folder->mb_name;
    }
    if (best != NULL)
        *name = convert_name(best, "UTF-8", FOLDER_CHARSET);
    mailimap_list_result_free(folders);
    return TRUE;
}
