#include "cli/command.h"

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
call_option_number(Call *call, const char *name, int *number, GError **error)
{
    const char *text = call_option(call, name);
    g_autofree char *flag = g_strconcat("--", name, NULL);
    return text == NULL || call_number(call, text, flag, number, error);
}

char *
call_phrase(const Call *call)
{
    return call->arguments[0] != NULL ? g_strjoinv(" ", call->arguments) : NULL;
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

gboolean
call_return_list(Call *call, const char *key, json_t *list)
{
    return list != NULL && call_return(call, json_pack("{s:o}", key, list));
}
