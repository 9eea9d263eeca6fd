/* Judges an Authentication-Results header (RFC 8601). */
#include "mail/address.h"
#include "mail/reading.h"

#include <string.h>

/* The header in lower case with one space between words and none round "=". A sender has a say in
 * comments and quoted strings, so the first go and the second lose their separators. */
static char *
simplify(const char *header)
{
    GString *out = g_string_new(NULL);
    int comments = 0;
    gboolean quoted = FALSE;
    for (const char *at = header; *at != '\0'; at++) {
        char c = g_ascii_tolower(*at);
        if (c == '\\' && at[1] != '\0') {
            at++;
            c = '_';
        } else if (c == '"' && comments == 0) {
            quoted = !quoted;
            continue;
        } else if (quoted) {
            c = strchr("; =", c) != NULL ? '_' : c;
        } else if (c == '(' || (c == ')' && comments > 0)) {
            comments += c == '(' ? 1 : -1;
            c = ' ';
        }
        if (comments > 0)
            continue;
        const char *last = out->len > 0 ? &out->str[out->len - 1] : ";";
        if (c == ' ' && strchr(" =;", *last) != NULL)
            continue;
        if (c == '=' && *last == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, c);
    }
    return g_string_free(out, FALSE);
}

/* The domain in the word that begins with property, or NULL. */
static const char *
property_domain(char **words, const char *property)
{
    for (; *words != NULL; words++) {
        if (g_str_has_prefix(*words, property)) {
            const char *at = strrchr(*words, '@');
            return at != NULL ? at + 1 : *words + strlen(property);
        }
    }
    return NULL;
}

static gboolean
is_within(const char *domain, const char *parent)
{
    if (parent == NULL || strchr(parent, '.') == NULL || !g_str_has_suffix(domain, parent))
        return FALSE;
    gsize extra = strlen(domain) - strlen(parent);
    return extra == 0 || domain[extra - 1] == '.';
}

static gboolean
result_passes(const char *result, const char *domain)
{
    g_auto(GStrv) words = g_strsplit(result, " ", -1);
    if (g_strcmp0(words[0], "dmarc=pass") == 0)
        return is_within(domain, property_domain(words, "header.from="));
    if (g_strcmp0(words[0], "dkim=pass") != 0)
        return FALSE;
    const char *signer = property_domain(words, "header.d=");
    return is_within(domain, signer != NULL ? signer : property_domain(words, "header.i="));
}

gboolean
reading_is_authenticated(const Reading *reading, const char *authserv_id)
{
    if (reading->from == NULL || reading->authentication->len == 0)
        return FALSE;
    g_autofree char *header = simplify(reading->authentication->pdata[0]);
    gsize length = strcspn(header, " ;");
    if (length == 0 || length != strlen(authserv_id) ||
        g_ascii_strncasecmp(header, authserv_id, length) != 0)
        return FALSE;

    g_auto(GStrv) results = g_strsplit(header, ";", -1);
    for (char **result = results + 1; *result != NULL; result++) {
        if (result_passes(*result, address_domain(reading->from)))
            return TRUE;
    }
    return FALSE;
}
