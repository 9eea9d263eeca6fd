/* umpire.ini. It is only parsed, so no file or server that it names is opened. A refusal names the
 * file; and what is taken has an address, and a port for each server. */
#include "common/text.h"
#include "fuzz.h"

static gboolean
run(const char *input, gsize size)
{
    g_autofree char *text = text_decode(input, size, NULL);
    if (text == NULL)
        return FALSE;
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_parse(fuzz_folder(), text, &error);
    fuzz_check_refusal(config != NULL, error);
    if (config == NULL) {
        g_assert_nonnull(strstr(error->message, CONFIG_FILE));
        return FALSE;
    }
    g_assert_nonnull(strchr(config->address, '@'));
    g_assert_true(config->imap.url == NULL || config->imap.port > 0);
    g_assert_true(config->smtp.url == NULL || config->smtp.port > 0);
    g_assert_true(config->web.port == 0 || strstr(config->web.url, "//") != NULL);
    return TRUE;
}

const Target target_settings = {.name = "settings", .run = run};
