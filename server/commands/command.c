#include "commands/command.h"

#include "common/error.h"
#include "common/template/template.h"

void
call_clear(Call *call)
{
    g_clear_pointer(&call->values, g_hash_table_unref);
    g_free(call->directory);
    g_free(call->campaign_name);
    json_decref(call->result);
    g_bytes_unref(call->file);
    g_free(call->note);
}

void
call_add(Call *call, const char *name, const char *value)
{
    if (call->values == NULL)
        call->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                             (GDestroyNotify)g_ptr_array_unref);
    if (!call_has(call, name))
        g_hash_table_insert(call->values, g_strdup(name), g_ptr_array_new_with_free_func(g_free));
    if (value != NULL && g_utf8_validate(value, -1, NULL))
        g_ptr_array_add(call_texts(call, name), g_strdup(value));
}

/* `shown` is what an error calls it. */
static gboolean
check_value(const Call *call, const Parameter *parameter, const char *shown, GError **error)
{
    const char *text = call_text(call, parameter->name);
    if (each_item(call_texts(call, parameter->name), 1) != NULL && !parameter->repeated)
        return refuse(error, "%s is given more than once.", shown);
    if (text != NULL && parameter->type == TYPE_NUMBER &&
        !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, NULL, NULL))
        return refuse(error, "%s must be a whole number, not \"%s\".", shown, text);
    return TRUE;
}

static gboolean
check_values(const Call *call, GError **error)
{
    for (const Parameter *option = call->command->options; option->name != NULL; option++) {
        g_autofree char *shown = g_strconcat("--", option->name, NULL);
        if (option->required && !call_has(call, option->name))
            return refuse(error, "%s %s is missing.", shown, option->label);
        if (!check_value(call, option, shown, error))
            return FALSE;
    }
    for (const Parameter *argument = call->command->arguments; argument->name != NULL; argument++) {
        g_autofree char *form = argument_form(argument);
        if (argument->required && !call_has(call, argument->name))
            return refuse(error, "%s is missing.", form);
        if (!check_value(call, argument, argument->label, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
call_check(Call *call, GError **error)
{
    gboolean sound = check_values(call, error);
    if (!sound)
        call->status = EXIT_USAGE;
    return sound;
}

gboolean
call_run(Call *call, CommandHandler *handler, GError **error)
{
    if (call->campaign != NULL)
        call->campaign->draft_read =
            call->command->depends != DEPENDS_ON_NOTHING ? call_number(call, "draft", 0) : 0;
    json_t *result = (handler != NULL ? handler : call->command->run)(call, error);
    if (result != NULL)
        call->result = result;
    return result != NULL;
}

char *
call_word(const Call *call, const char *page, GError **error)
{
    const Command *command = call->command;
    if (page == NULL && command->letter != NULL)
        return letter_render_text(call->home->templates, command->letter, call->result, error);
    g_autoptr(Template) parsed =
        template_parse(page != NULL ? page : command->page, command->name, 1, error);
    return parsed != NULL ? template_render(parsed, call->result, NULL, NULL, error) : NULL;
}

GPtrArray *
call_texts(const Call *call, const char *name)
{
    return call->values != NULL ? g_hash_table_lookup(call->values, name) : NULL;
}

gboolean
call_has(const Call *call, const char *name)
{
    return call_texts(call, name) != NULL;
}

const char *
call_text(const Call *call, const char *name)
{
    return each_item(call_texts(call, name), 0);
}

int
call_number(const Call *call, const char *name, int otherwise)
{
    const char *text = call_text(call, name);
    return text != NULL ? (int)g_ascii_strtoll(text, NULL, 10) : otherwise;
}

json_t *
call_misused(Call *call, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(REFUSAL, 0, format, arguments));
    va_end(arguments);
    call->status = EXIT_USAGE;
    return NULL;
}

json_t *
result_list(const char *key, json_t *list)
{
    return json_pack("{s:o}", key, list);
}

json_t *
result_text(char *text)
{
    g_autofree char *taken = text;
    return json_pack("{s:s}", "text", taken);
}

const Command *
command_find(const char *name)
{
    for (const CommandGroup *group = command_groups; group->title != NULL; group++)
        for (const Command *const *command = group->commands; *command != NULL; command++)
            if (g_str_equal(name, (*command)->name) || g_strcmp0(name, (*command)->short_name) == 0)
                return *command;
    return NULL;
}

const Parameter *
command_parameter(const Command *command, ParameterType type)
{
    for (const Parameter *argument = command->arguments; argument->name != NULL; argument++)
        if (argument->type == type)
            return argument;
    for (const Parameter *option = command->options; option->name != NULL; option++)
        if (option->type == type)
            return option;
    return NULL;
}

char *
argument_form(const Parameter *argument)
{
    return g_strdup_printf(argument->required ? "%s%s" : "[%s]%s", argument->label,
                           argument->repeated ? "..." : "");
}

char *
option_form(const Parameter *option)
{
    return option->label == NULL ? g_strconcat("--", option->name, NULL)
                                 : g_strconcat("--", option->name, " ", option->label, NULL);
}

char *
command_form(const Command *command)
{
    GString *line = g_string_new(command->name);
    for (const Parameter *argument = command->arguments; argument->name != NULL; argument++) {
        g_autofree char *form = argument_form(argument);
        g_string_append_printf(line, " %s", form);
    }
    for (const Parameter *option = command->options; option->name != NULL; option++) {
        g_autofree char *form = option_form(option);
        g_string_append_printf(line, option->required ? " %s%s" : " [%s]%s", form,
                               option->repeated ? "..." : "");
    }
    return g_string_free(line, FALSE);
}
