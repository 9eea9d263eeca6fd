#include "cli/command.h"

#include <stdio.h>
#include <unistd.h>

#include "common/error.h"

json_t *
call_options(const Call *call, const char *name)
{
    return json_object_get(call->options, name);
}

const char *
call_option(const Call *call, const char *name)
{
    return json_string_value(json_array_get(call_options(call, name), 0));
}

gboolean
call_flag(const Call *call, const char *name)
{
    return call_options(call, name) != NULL;
}

gboolean
call_number(Call *call, const char *text, const char *what, int *number, GError **error)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &value, NULL))
        return call_misused(call, error, "%s must be a whole number, not \"%s\".", what, text);
    *number = (int)value;
    return TRUE;
}

gboolean
call_misused(Call *call, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    call->status = EXIT_USAGE;
    return refuse(error, "%s", message);
}

gboolean
call_return(Call *call, json_t *result)
{
    call->result = result;
    return result != NULL;
}

void
print_json(const json_t *json)
{
    json_dumpf(json, stdout, JSON_INDENT(2));
    putchar('\n');
}

gboolean
call_return_list(Call *call, const char *key, json_t *list)
{
    return list != NULL && call_return(call, json_pack("{s:o}", key, list));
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
