/* What commands print; see cli/command.h. */
#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "report/phrase.h"
#include "rules/registry.h"

void
print_json(const json_t *json)
{
    json_dumpf(json, stdout, JSON_INDENT(2));
    putchar('\n');
}

void
print_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at))
        if (!g_unichar_iscntrl(g_utf8_get_char(at)) || *at == '\n' || *at == '\t')
            fwrite(at, 1, g_utf8_next_char(at) - at, stdout);
}

gboolean
print_mail(GBytes *mail)
{
    if (mail == NULL)
        return FALSE;
    gsize size = 0;
    g_autofree char *bytes = g_bytes_unref_to_data(mail, &size);
    g_autofree char *text = isatty(STDOUT_FILENO) ? g_strndup(bytes, size) : NULL;
    if (text != NULL)
        print_text(text);
    else if (size > 0)
        fwrite(bytes, 1, size, stdout);
    return TRUE;
}

void
print_wording_faults(const Home *home)
{
    g_autoptr(GError) fault = NULL;
    if (!wording_check(home->templates, rulesets, &fault))
        g_printerr("umpire: Faulty templates are not used. %s\n", fault->message);
}
