#include "orders/text/words.h"

#include "common/each.h"
#include "common/resource.h"
#include "common/text.h"

/* A class is a tree, in which each path from the root spells a phrase. */
typedef struct {
    GHashTable *next; /* word to Node; NULL in a leaf */
    const char *key;  /* where a phrase ends, the key that it was given under */
} Node;

typedef struct {
    const char *class;
    const char *key;
} Inclusion;

typedef struct {
    Node root;
    GPtrArray *inclusions; /* of Inclusion */
} Class;

struct Words {
    const Words *base;
    GHashTable *classes; /* name to Class */
    GHashTable *plain;   /* "took" to "take", for the irregular verbs */
    GStringChunk *strings;
};

typedef struct {
    const Token *first, *end;
    unsigned forms; /* 0 to match the words only as they stand */
    guint length;
    const char *key;
} Search;

static void
node_free(gpointer data)
{
    Node *node = data;
    g_clear_pointer(&node->next, g_hash_table_unref);
    g_free(node);
}

static void
class_free(gpointer data)
{
    Class *class = data;
    g_ptr_array_unref(class->inclusions);
    node_free(class);
}

static Class *
make_class(Words *words, const char *name)
{
    Class *class = g_hash_table_lookup(words->classes, name);
    if (class == NULL) {
        class = g_new0(Class, 1);
        class->inclusions = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(words->classes, g_string_chunk_insert(words->strings, name), class);
    }
    return class;
}

static Node *
make_child(Words *words, Node *node, const char *word)
{
    if (node->next == NULL)
        node->next = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, node_free);
    Node *child = g_hash_table_lookup(node->next, word);
    if (child == NULL) {
        child = g_new0(Node, 1);
        g_hash_table_insert(node->next, g_string_chunk_insert(words->strings, word), child);
    }
    return child;
}

static void
add_phrase(Words *words, Class *class, const char *key, const char *phrase)
{
    const char *open = strchr(phrase, '(');
    const char *close = open != NULL ? strchr(open, ')') : NULL;
    for (const char *choice = open; close != NULL && choice < close;) {
        int length = (int)strcspn(++choice, "|)");
        g_autofree char *one =
            g_strdup_printf("%.*s%.*s%s", (int)(open - phrase), phrase, length, choice, close + 1);
        add_phrase(words, class, key, one);
        choice += length;
    }
    if (close != NULL)
        return;
    g_autofree char *folded =
        g_str_is_ascii(phrase) ? g_ascii_strdown(phrase, -1) : text_fold(phrase);
    Node *node = &class->root;
    char *rest = NULL;
    for (char *word = strtok_r(folded, " -'", &rest); word != NULL;
         word = strtok_r(NULL, " -'", &rest)) {
        if (node == &class->root || !(g_str_equal(word, "the") || g_str_equal(word, "s")))
            node = make_child(words, node, word);
    }
    if (node != &class->root && node->key == NULL)
        node->key = key;
}

static void
add_phrases(Words *words, const char *name, const char *key, char **phrases)
{
    Class *class = make_class(words, name);
    for (; *phrases != NULL; phrases++) {
        if (*g_strstrip(*phrases) == '@') {
            Inclusion inclusion = {g_string_chunk_insert(words->strings, *phrases + 1), key};
            g_ptr_array_add(class->inclusions, g_memdup2(&inclusion, sizeof inclusion));
        } else {
            add_phrase(words, class, key, *phrases);
        }
    }
}

void
words_add(Words *words, const char *class, const char *phrases)
{
    g_auto(GStrv) list = g_strsplit(phrases, ",", -1);
    const char *dot = strchr(class, '.');
    const char *key = g_string_chunk_insert_const(words->strings, dot != NULL ? dot + 1 : class);
    add_phrases(words, class, key, list);
    if (dot == NULL)
        return;
    g_autofree char *section = g_strndup(class, (gsize)(dot - class));
    add_phrases(words, section, key, list);
    gboolean irregular = g_str_equal(section, "past") || g_str_equal(section, "participle");
    for (char **form = list; irregular && *form != NULL; form++)
        g_hash_table_insert(words->plain, g_string_chunk_insert(words->strings, *form),
                            (gpointer)key);
}

static void
add_file(Words *words, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *section = NULL;
    g_autofree char *class = NULL;
    for (char **line = lines; *line != NULL; line++) {
        char *phrases = *line;
        phrases[strcspn(phrases, "#")] = '\0';
        char *equals = strchr(phrases, '=');
        if (*phrases == '[') {
            phrases[strcspn(phrases, "]")] = '\0';
            section = phrases + 1;
            continue;
        }
        if (equals != NULL) {
            *equals = '\0';
            g_free(class);
            class = g_strjoin(".", section != NULL ? section : g_strstrip(phrases),
                              section != NULL ? g_strstrip(phrases) : NULL, NULL);
            phrases = equals + 1;
        }
        if (class != NULL)
            words_add(words, class, phrases);
    }
}

static Words *
layer_new(const Words *base)
{
    Words *words = g_new0(Words, 1);
    words->base = base;
    words->classes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, class_free);
    words->plain = g_hash_table_new(g_str_hash, g_str_equal);
    words->strings = g_string_chunk_new(4096);
    return words;
}

static gpointer
load_shared(G_GNUC_UNUSED gpointer unused)
{
    Words *words = layer_new(NULL);
    g_autoptr(GPtrArray) files = resource_list("words/");
    EACH (const Resource, file, files) {
        if (!g_str_has_prefix(file->path, "words/rules/"))
            add_file(words, file->text);
    }
    return words;
}

static const Words *
or_shared(const Words *words)
{
    static GOnce once = G_ONCE_INIT;
    return words != NULL ? words : g_once(&once, load_shared, NULL);
}

Words *
words_new(const Words *base)
{
    return layer_new(or_shared(base));
}

void
words_free(Words *words)
{
    if (words == NULL)
        return;
    g_hash_table_unref(words->classes);
    g_hash_table_unref(words->plain);
    g_string_chunk_free(words->strings);
    g_free(words);
}

static gpointer
load_rules(G_GNUC_UNUSED gpointer unused)
{
    GHashTable *by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) files = resource_list("words/rules/");
    EACH (const Resource, file, files) {
        Words *words = words_new(NULL);
        add_file(words, file->text);
        g_hash_table_insert(by_path, (gpointer)file->path, words);
    }
    return by_path;
}

const Words *
words_for_rules(const char *id)
{
    static GOnce once = G_ONCE_INIT;
    g_autofree char *path = g_strdup_printf("words/rules/%s.ini", id);
    return or_shared(g_hash_table_lookup(g_once(&once, load_rules, NULL), path));
}

gboolean
words_has(const Words *words, const char *class)
{
    words = or_shared(words);
    while (words != NULL && !g_hash_table_contains(words->classes, class))
        words = words->base;
    return words != NULL;
}

/* The child for the plain form of a verb that is in one of those forms, or NULL. */
static const Node *
find_inflected(const Node *node, const Token *token, unsigned forms)
{
    static const struct {
        const char *ending, *plain;
        unsigned forms;
    } rules[] = {
        {"s", "", FORM_PLAIN},
        {"es", "", FORM_PLAIN},
        {"ies", "y", FORM_PLAIN},
        {"ing", "e", FORM_ING},
        {"ing", "", FORM_ING},
        {"ed", "e", FORM_PAST | FORM_PARTICIPLE},
        {"ed", "", FORM_PAST | FORM_PARTICIPLE},
        {"ied", "y", FORM_PAST | FORM_PARTICIPLE},
    };
    char stem[32];
    size_t length = strlen(token->word);
    for (gsize i = 0; i < G_N_ELEMENTS(rules) && length < sizeof stem; i++) {
        size_t kept = length - strlen(rules[i].ending);
        if (!(rules[i].forms & forms) || !g_str_has_suffix(token->word, rules[i].ending) ||
            kept < 2)
            continue;
        strcpy((char *)memcpy(stem, token->word, kept) + kept, rules[i].plain);
        const Node *child = g_hash_table_lookup(node->next, stem);
        if (child == NULL && stem[kept - 1] == stem[kept - 2] && rules[i].forms != FORM_PLAIN) {
            stem[kept - 1] = '\0'; /* "digging" */
            child = g_hash_table_lookup(node->next, stem);
        }
        if (child != NULL)
            return child;
    }
    const char *plain = g_hash_table_lookup(or_shared(NULL)->plain, token->word);
    if (plain != NULL &&
        (((forms & FORM_PAST) && words_match(NULL, "past", token, token + 1) > 0) ||
         ((forms & FORM_PARTICIPLE) && words_match(NULL, "participle", token, token + 1) > 0)))
        return g_hash_table_lookup(node->next, plain);
    return NULL;
}

/* `key`, unless NULL, stands for those of the phrases that are found. */
static void
walk(const Node *node, const Token *at, const char *key, Search *search)
{
    if (node == NULL)
        return;
    if (node->key != NULL && at - search->first > search->length) {
        search->length = (guint)(at - search->first);
        search->key = key != NULL ? key : node->key;
    }
    gboolean first = at == search->first;
    if (node->next == NULL || at >= search->end || (!first && (at->marks & MARKS_BREAK)))
        return;
    if (!first && g_str_equal(at->word, "the") &&
        (++at == search->end || (at->marks & MARKS_BREAK)))
        return;
    gboolean as_typed =
        !first || search->forms == 0 || (search->forms & FORM_PLAIN) ||
        ((search->forms & FORM_PARTICIPLE) &&
         g_strcmp0(g_hash_table_lookup(or_shared(NULL)->plain, at->word), at->word) == 0);
    if (as_typed)
        walk(g_hash_table_lookup(node->next, at->word), at + 1, key, search);
    if (search->forms != 0)
        walk(find_inflected(node, at, search->forms), at + 1, key, search);
}

static void
search_class(const Words *words, const char *name, const char *key, Search *search)
{
    gboolean exists = FALSE;
    for (const Words *layer = or_shared(words); layer != NULL; layer = layer->base) {
        const Class *class = g_hash_table_lookup(layer->classes, name);
        if (class == NULL)
            continue;
        exists = TRUE;
        walk(&class->root, search->first, key, search);
        EACH (const Inclusion, inclusion, class->inclusions)
            search_class(words, inclusion->class, key != NULL ? key : inclusion->key, search);
    }
    if (!exists)
        g_critical("There is no class of words called \"%s\".", name);
}

guint
words_match_verb(const Words *words, const char *class, const Token *at, const Token *end,
                 unsigned forms)
{
    Search search = {.first = at, .end = end, .forms = forms};
    search_class(words, class, NULL, &search);
    return search.length;
}

guint
words_match(const Words *words, const char *class, const Token *at, const Token *end)
{
    return words_match_verb(words, class, at, end, 0);
}

const char *
words_which(const Words *words, const char *section, const Token *at, const Token *end,
            guint *length)
{
    Search search = {.first = at, .end = end};
    search_class(words, section, NULL, &search);
    if (length != NULL)
        *length = search.length;
    return search.key;
}

gboolean
words_take(const Words *words, const char *class, const Token **at, const Token *end)
{
    guint length = words_match(words, class, *at, end);
    *at += length;
    return length > 0;
}

const Token *
words_skip(const Words *words, const char *class, const Token *at, const Token *end)
{
    while (words_take(words, class, &at, end))
        continue;
    return at;
}

const Token *
words_find(const Words *words, const char *class, const Token *at, const Token *end)
{
    for (; at < end; at++) {
        if (words_match(words, class, at, end) > 0)
            return at;
    }
    return NULL;
}
