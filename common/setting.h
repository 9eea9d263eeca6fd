/* setting.h - the types of value in umpire.ini: how each is read into its field, and freed. */
#pragma once
#include <glib.h>

typedef enum {
    SETTING_TEXT,    /* char * */
    SETTING_ADDRESS, /* char *, in lower case */
    SETTING_ZONE,    /* char *, a time zone's name */
    SETTING_PATH,    /* char *, made absolute */
    SETTING_WEB_URL, /* char *; https, or http on this machine only */
    SETTING_COMMAND, /* char **, split as a shell would, with nothing expanded */
    SETTING_SWITCH,  /* gboolean */
    SETTING_COUNT,   /* int, 0 or more */
    SETTING_POSITIVE,
    SETTING_IMAP_URL, /* ServerConfig: its url and the parts of that */
    SETTING_SMTP_URL
} SettingType;

/* Sets a field that is still zero. A relative path counts from home. The error is a sentence that
 * says what to write. */
gboolean setting_read(SettingType type, const char *text, const char *home, gpointer field,
                      GError **error);
void setting_clear(SettingType type, gpointer field);
