#include "edits.h"

enum {
    MAX_EDITS = 6,
};

static size_t
index_of(const char *step)
{
    return g_ascii_strtoull(step, NULL, 10);
}

static json_t *
child_of(const json_t *parent, const char *step)
{
    return json_is_array(parent) ? json_array_get(parent, index_of(step))
                                 : json_object_get(parent, step);
}

static gboolean
apply_line(json_t *document, char *line)
{
    char *equals = strstr(line, " = ");
    json_auto_t *value = equals != NULL ? json_loads(equals + 3, JSON_DECODE_ANY, NULL) : NULL;
    if (*line != '/' || line[1] == '\0' || (equals != NULL && value == NULL))
        return FALSE;
    if (equals != NULL)
        *equals = '\0';
    g_auto(GStrv) steps = g_strsplit(line + 1, "/", -1);
    char **step = steps;
    json_t *parent = document;
    for (; *step != NULL && step[1] != NULL; step++)
        parent = child_of(parent, *step);
    if (*step == NULL)
        return FALSE;
    if (!json_is_array(parent))
        return (value != NULL ? json_object_set(parent, *step, value)
                              : json_object_del(parent, *step)) == 0;
    if (value == NULL)
        return json_array_remove(parent, index_of(*step)) == 0;
    return json_array_set(parent, index_of(*step), value) == 0 ||
           json_array_append(parent, value) == 0;
}

json_t *
edits_apply(const Target *target, const char *input)
{
    g_auto(GStrv) lines = g_strsplit(input, "\n", -1);
    json_auto_t *copy = lines[0] != NULL ? json_deep_copy(target->document(lines[0])) : NULL;
    if (copy == NULL)
        return NULL;
    int edits = 0, applied = 0;
    for (char **line = lines + 1; *line != NULL; line++) {
        edits += **line != '\0';
        applied += apply_line(copy, *line);
    }
    return edits == 0 || applied > 0 ? json_incref(copy) : NULL;
}

typedef struct {
    GString *path;
    json_t *value;
    const char *key; /* the last one on the path */
} Spot;

static guint
below(GRand *random, size_t count)
{
    return (guint)g_rand_int_range(random, 0, (int)count);
}

/* A long list is no likelier to be entered than a short one. Where `like` is given, its path's keys
 * are followed, so that only the places in lists differ. */
static Spot
descend(json_t *value, const char *like, GRand *random)
{
    Spot spot = {g_string_new(NULL), value, ""};
    g_auto(GStrv) steps = like != NULL ? g_strsplit(like + 1, "/", -1) : NULL;
    for (guint depth = 0; steps != NULL ? steps[depth] != NULL : depth == 0 || below(random, 8) > 0;
         depth++) {
        if (json_array_size(spot.value) > 0) {
            guint index = below(random, json_array_size(spot.value));
            g_string_append_printf(spot.path, "/%u", index);
            spot.value = json_array_get(spot.value, index);
            continue;
        }
        void *member = NULL;
        if (steps != NULL)
            member = json_object_iter_at(spot.value, steps[depth]);
        /* Of a few members, the first that holds more is taken, since it has more to edit. */
        for (int try = 0; steps == NULL && try < 3 && json_object_size(spot.value) > 0; try++) {
            member = json_object_iter(spot.value);
            for (guint skip = below(random, json_object_size(spot.value)); skip > 0; skip--)
                member = json_object_iter_next(spot.value, member);
            const json_t *inner = json_object_iter_value(member);
            if (json_object_size(inner) + json_array_size(inner) > 0)
                break;
        }
        if (member == NULL)
            break;
        spot.key = json_object_iter_key(member);
        spot.value = json_object_iter_value(member);
        g_string_append_printf(spot.path, "/%s", spot.key);
    }
    return spot;
}

static json_t *
copy_of(json_t *document, const char *like, GRand *random)
{
    Spot spot = descend(document, like, random);
    g_string_free(spot.path, TRUE);
    return json_deep_copy(spot.value);
}

static json_t *
odd_value(GRand *random)
{
    static const char *const values[] = {
        "null",    "true",       "false",          "[]",
        "{}",      "[[]]",       "[{}]",           "[null]",
        "0",       "0.5",        "1e300",          "\"\"",
        "\" \"",   "\"-\"",      "\"<fuzz>\"",     "\"0101\"",
        "1",       "\"é\"",      "\"%s\"",         "\"12\"",
        "\"\\n\"", "\"{{a}}*\"", "\"0001-01-01\"", "\"9999-12-31\"",
    };
    return json_loads(values[below(random, G_N_ELEMENTS(values))], JSON_DECODE_ANY, NULL);
}

static json_t *
odd_number(GRand *random)
{
    static const json_int_t numbers[] = {
        0,   0,   0,    1,     1,      -1,      2,        3,        10,       99,
        100, 101, 1000, 10000, 100000, 1000000, -1000000, G_MAXINT, G_MININT, G_MAXINT64};
    return json_integer(numbers[below(random, G_N_ELEMENTS(numbers))]);
}

/* NULL to remove it. */
static json_t *
new_value(json_t *document, const Spot *spot, const GPtrArray *words, GRand *random)
{
    guint choice = below(random, 10);
    if (choice < 2)
        return NULL;
    if (choice == 2)
        return odd_value(random);
    if (json_is_number(spot->value))
        return odd_number(random);
    if (json_is_boolean(spot->value))
        return json_boolean(json_is_false(spot->value));
    if (choice < 6)
        return copy_of(document, spot->path->str, random);
    if (!json_is_string(spot->value))
        return json_is_array(spot->value) ? json_array() : json_object();
    if (choice < 8)
        return json_string(words->pdata[below(random, words->len)]);
    return choice == 8 ? odd_value(random) : copy_of(document, NULL, random);
}

/* Somewhere below a spot that is a few steps above an earlier edit's. */
static Spot
descend_near(json_t *document, const char *edit, GRand *random)
{
    g_autofree char *path = g_strndup(edit, strcspn(edit, " "));
    for (guint up = 1 + below(random, 3); up > 0 && strrchr(path, '/') > path; up--)
        *strrchr(path, '/') = '\0';
    g_auto(GStrv) steps = g_strsplit(path + 1, "/", -1);
    json_t *above = document;
    for (char **step = steps; *step != NULL; step++)
        above = child_of(above, *step);
    Spot spot = descend(above, NULL, random);
    g_string_prepend(spot.path, path);
    return spot;
}

/* `near` is an earlier edit, or NULL. */
static char *
new_edit(json_t *document, const char *near, const GPtrArray *words, GRand *random)
{
    Spot spot =
        near != NULL ? descend_near(document, near, random) : descend(document, NULL, random);
    g_autoptr(GString) line = spot.path;
    json_auto_t *value = NULL;
    if (json_is_object(spot.value) && below(random, 2) == 0) {
        Spot kin = descend(document, line->str, random);
        Spot member = descend(kin.value, NULL, random);
        G_GNUC_UNUSED g_autoptr(GString) kin_path = kin.path;
        G_GNUC_UNUSED g_autoptr(GString) member_path = member.path;
        gboolean borrow = below(random, 2) == 0;
        g_string_append_printf(
            line, "/%s", borrow ? member.key : (char *)words->pdata[below(random, words->len)]);
        value = borrow                  ? json_deep_copy(json_object_get(kin.value, member.key))
                : below(random, 2) == 0 ? odd_number(random)
                                        : odd_value(random);
    } else if (json_array_size(spot.value) > 0 && below(random, 2) == 0) {
        value = json_incref(json_array_get(spot.value, below(random, json_array_size(spot.value))));
        g_string_append_printf(line, "/%zu", json_array_size(spot.value));
    } else {
        value = new_value(document, &spot, words, random);
    }
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    return g_strconcat(line->str, text != NULL ? " = " : NULL, text, NULL);
}

char *
edits_mutate(const Target *target, const char *input, const GPtrArray *words, GRand *random)
{
    g_auto(GStrv) lines = g_strsplit(input, "\n", -1);
    json_t *document = lines[0] != NULL ? target->document(lines[0]) : NULL;
    if (document == NULL)
        return NULL;
    /* Most edits that are refused would hide all that follow them, so few are kept. */
    GString *out = g_string_new(lines[0]);
    for (guint i = 1; lines[i] != NULL && i < MAX_EDITS; i++)
        if (*lines[i] != '\0' && below(random, 3) == 0)
            g_string_append_printf(out, "\n%s", lines[i]);
    const char *near = lines[below(random, g_strv_length(lines))];
    g_autofree char *edit = new_edit(document, *near == '/' ? near : NULL, words, random);
    g_string_append_printf(out, "\n%s\n", edit);
    return g_string_free(out, FALSE);
}
