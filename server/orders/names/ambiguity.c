#include "orders/names/ambiguity.h"

#include <string.h>

typedef struct {
    char *typed;
    GStrv choices;
} AmbiguityErrorPrivate;

static void
ambiguity_error_private_init(AmbiguityErrorPrivate *ambiguity)
{
    *ambiguity = (AmbiguityErrorPrivate){0};
}

static void
ambiguity_error_private_copy(const AmbiguityErrorPrivate *from, AmbiguityErrorPrivate *to)
{
    *to = (AmbiguityErrorPrivate){g_strdup(from->typed), g_strdupv(from->choices)};
}

static void
ambiguity_error_private_clear(AmbiguityErrorPrivate *ambiguity)
{
    g_free(ambiguity->typed);
    g_strfreev(ambiguity->choices);
}

GQuark ambiguity_error_quark(void);
G_DEFINE_EXTENDED_ERROR(AmbiguityError, ambiguity_error)

void
ambiguity_attach(GError **error, const Token *at, const Token *end, const GPtrArray *choices)
{
    if (error == NULL || *error == NULL || choices->len == 0 ||
        choices->len > AMBIGUITY_MAX_CHOICES)
        return;
    g_autoptr(GError) plain = *error;
    *error = g_error_new_literal(ambiguity_error_quark(), plain->code, plain->message);
    AmbiguityErrorPrivate *ambiguity = ambiguity_error_get_private(*error);
    ambiguity->typed = span_text(at, end);
    ambiguity->choices = g_new0(char *, choices->len + 1);
    for (guint i = 0; i < choices->len; i++)
        ambiguity->choices[i] = g_strdup(choices->pdata[i]);
}

/* The one place where the words stand whole in the text, or NULL: "2nd" is not in "82nd". */
static const char *
find_words(const char *text, const char *words)
{
    const char *found = NULL;
    for (const char *at = text; *words != '\0' && (at = strstr(at, words)) != NULL; at++) {
        if ((at > text && g_ascii_isalnum(at[-1])) || g_ascii_isalnum(at[strlen(words)]))
            continue;
        if (found != NULL)
            return NULL;
        found = at;
    }
    return found;
}

GStrv
ambiguity_reword(const GError *error, const char *text)
{
    if (error == NULL || error->domain != ambiguity_error_quark())
        return g_new0(char *, 1);
    const AmbiguityErrorPrivate *ambiguity = ambiguity_error_get_private(error);
    const char *at = find_words(text, ambiguity->typed);
    guint count = at != NULL ? g_strv_length(ambiguity->choices) : 0;
    GStrv texts = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        texts[i] = g_strdup_printf("%.*s%s%s", (int)(at - text), text, ambiguity->choices[i],
                                   at + strlen(ambiguity->typed));
    return texts;
}
