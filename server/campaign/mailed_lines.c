#include "campaign/mailed_lines.h"

#include "common/text.h"
#include "orders/override.h"
#include "orders/parse.h"
#include "orders/tenure.h"

enum {
    /* Mail clients wrap no line that is shorter. */
    WRAPPED_LENGTH = 55,
};

static const MailedCommand *
find_command(const char *line)
{
    size_t length = 0;
    while (g_ascii_isalpha(line[length]))
        length++;
    const MailedCommand *command = mailed_commands;
    while (command->word != NULL && !(strlen(command->word) == length &&
                                      g_ascii_strncasecmp(command->word, line, length) == 0))
        command++;
    return command;
}

/* Where the last "because" starts, or NULL. */
static const char *
find_because(const char *text)
{
    g_autoptr(GRegex) pattern = g_regex_new("^.*(\\bbecause\\b)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    return g_regex_match(pattern, text, 0, &match) && g_match_info_fetch_pos(match, 1, &start, NULL)
               ? text + start
               : NULL;
}

static char *
trimmed(char *text, const char *marks)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(marks, text[length - 1]) != NULL)
        text[--length] = '\0';
    return g_strchug(text);
}

const MailedCommand *
mailed_split(const char *statement, char **rest, char **reason)
{
    const MailedCommand *command = find_command(statement);
    const char *start = statement + (command->word != NULL ? strlen(command->word) : 0);
    const char *because = find_because(start);
    *rest = trimmed(because != NULL ? g_strndup(start, (gsize)(because - start)) : g_strdup(start),
                    command->word != NULL ? " \t,;.!" : " \t,;");
    const char *why = because != NULL ? because + strlen("because") : NULL;
    *reason = why != NULL ? g_strdup(why + strspn(why, " \t:")) : NULL;
    return command;
}

static gboolean
is_courtesy(const char *line, const char *name)
{
    g_autofree char *words = text_fold(line);
    g_autofree char *own = text_fold(name);
    g_autofree char *word = g_strconcat(" ", words, " ", NULL);
    g_autofree char *all = g_strconcat(" ", own, " ", NULL);
    return line[0] == '#' || words[0] == '\0' || strstr(all, word) != NULL ||
           g_regex_match_simple(
               "^((hi|hello|dear|thanks|thank you|cheers|(best |kind )?regards|"
               "best|yours)( (?!publish|close)\\pL+){0,2}|ok|okay|fine|(looks|all) (good|fine))$",
               words, 0, 0);
}

/* A ruling that has no reason yet is not finished, whatever the next line begins with. */
static gboolean
continues(const char *statement, gsize last_length, const char *line)
{
    if (g_ascii_strncasecmp(line, "because", strlen("because")) == 0)
        return TRUE;
    const MailedCommand *command = find_command(line);
    g_autofree char *rest = NULL;
    g_autofree char *reason = NULL;
    mailed_split(line, &rest, &reason);
    if (last_length < WRAPPED_LENGTH ||
        (command->word != NULL && (command->arguments != NULL || *rest == '\0')))
        return FALSE;
    Tenure tenure;
    tenure_read(line, 0, &tenure, NULL);
    return find_because(statement) == NULL || !(tenure.stated || override_begins(line));
}

GPtrArray *
mailed_lines(const char *text, const char *name)
{
    GPtrArray *statements = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gsize last_length = 0; /* 0 after a line that nothing can continue */
    for (char **each = lines; *each != NULL && statements->len <= MAILED_MAX_LINES; each++) {
        const char *line = g_strstrip(*each);
        gboolean courtesy = is_courtesy(line, name);
        char **last = last_length > 0 ? (char **)&statements->pdata[statements->len - 1] : NULL;
        if (last != NULL && *line != '\0' && strlen(*last) <= PARSE_MAX_MESSAGE_LENGTH &&
            continues(*last, last_length, line) && !(courtesy && find_because(*last) != NULL)) {
            g_autofree char *begun = *last;
            *last = g_strconcat(begun, " ", line, NULL);
            courtesy = FALSE;
        } else if (!courtesy) {
            g_ptr_array_add(statements, g_strdup(line));
        }
        last_length = courtesy ? 0 : strlen(line);
    }
    return statements;
}
