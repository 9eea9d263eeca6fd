#include "common/pattern.h"

const GRegex *
pattern_of(const char *expression, GRegexCompileFlags flags)
{
    static GMutex mutex;
    static GHashTable *compiled;
    g_autofree char *key = g_strdup_printf("%x %s", flags, expression);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (compiled == NULL)
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(compiled, key);
    if (regex == NULL) {
        regex = g_regex_new(expression, flags, 0, NULL);
        g_hash_table_insert(compiled, g_steal_pointer(&key), regex);
    }
    return regex;
}

gboolean
pattern_matches(const char *expression, const char *text, GRegexCompileFlags flags)
{
    return g_regex_match(pattern_of(expression, flags), text, 0, NULL);
}
