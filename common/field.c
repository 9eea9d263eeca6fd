#include "common/field.h"

#include <string.h>

#include "common/error.h"
#include "common/text.h"

enum {
    MAX_FAULTS_LISTED = 200,
    MAX_LINE_BYTES = 200,
    MAX_PROSE_BYTES = 8000,
};

/* One step of a path. Paths are spelt out only for a fault, since most fields have none. */
struct FieldStep {
    const FieldStep *parent;
    const char *key;  /* NULL for a list's item */
    const char *name; /* from field_named(), in place of a key */
    size_t index;
};

struct Faults {
    char *source;
    GString *list;
    guint count;
    GStringChunk *texts;
    GPtrArray *blocks; /* of FieldStep[STEPS_PER_BLOCK] */
    guint steps;
};

enum {
    STEPS_PER_BLOCK = 256,
};

Faults *
faults_new(const char *source)
{
    Faults *faults = g_new0(Faults, 1);
    faults->source = g_strdup(source);
    faults->list = g_string_new(NULL);
    faults->texts = g_string_chunk_new(4096);
    faults->blocks = g_ptr_array_new_with_free_func(g_free);
    return faults;
}

void
faults_free(Faults *faults)
{
    g_free(faults->source);
    g_string_free(faults->list, TRUE);
    g_string_chunk_free(faults->texts);
    g_ptr_array_unref(faults->blocks);
    g_free(faults);
}

guint
faults_count(const Faults *faults)
{
    return faults->count;
}

gboolean
faults_check(const Faults *faults, GError **error)
{
    if (faults->count > MAX_FAULTS_LISTED)
        return refuse(error, "%s\n%s: and %u more faults", faults->list->str, faults->source,
                      faults->count - MAX_FAULTS_LISTED);
    return faults->count == 0 || refuse(error, "%s", faults->list->str);
}

Field
field_root(Faults *faults, json_t *json)
{
    return (Field){json, NULL, faults};
}

static Field
descend(Field from, json_t *json, FieldStep step)
{
    Faults *faults = from.faults;
    if (faults->steps % STEPS_PER_BLOCK == 0)
        g_ptr_array_add(faults->blocks, g_new(FieldStep, STEPS_PER_BLOCK));
    FieldStep *block = faults->blocks->pdata[faults->blocks->len - 1];
    FieldStep *kept = &block[faults->steps++ % STEPS_PER_BLOCK];
    *kept = step;
    kept->parent = from.path;
    return (Field){json_is_null(json) ? NULL : json, kept, faults};
}

Field
field_get(Field object, const char *key)
{
    const char *kept = g_string_chunk_insert_const(object.faults->texts, key);
    return descend(object, json_object_get(object.json, key), (FieldStep){.key = kept});
}

Field
field_item(Field list, size_t index)
{
    return descend(list, json_array_get(list.json, index), (FieldStep){.index = index});
}

Field
field_named(Field field, const char *name)
{
    if (name == NULL)
        return field;
    const char *kept = g_string_chunk_insert(field.faults->texts, name);
    return descend(field, field.json, (FieldStep){.name = kept});
}

static char *
spell_path(const FieldStep *last)
{
    GString *path = g_string_new(NULL);
    for (const FieldStep *step = last; step != NULL; step = step->parent) {
        g_autofree char *part = NULL;
        if (step->name != NULL)
            part = g_strdup_printf(" (\"%s\")", step->name);
        else if (step->key != NULL)
            part = g_strdup_printf("%s%s", step->parent != NULL ? "." : "", step->key);
        else
            part = g_strdup_printf("[%zu]", step->index);
        g_string_prepend(path, part);
    }
    return g_string_free(path, FALSE);
}

void
field_fault(Field field, const char *format, ...)
{
    Faults *faults = field.faults;
    if (faults->count++ >= MAX_FAULTS_LISTED)
        return;
    g_autofree char *path = spell_path(field.path);
    g_string_append_printf(faults->list, "%s%s: %s%s", faults->count > 1 ? "\n" : "",
                           faults->source, path, *path != '\0' ? ": " : "");
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(faults->list, format, args);
    va_end(args);
}

/* Records that the field holds something other than what is wanted. */
static void
fault_value(Field field, const char *wanted)
{
    char *json = json_dumps(field.json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
    gboolean cut = g_utf8_strlen(json, -1) > 40;
    g_autofree char *shown = cut ? g_utf8_substring(json, 0, 40) : g_strdup(json);
    free(json);
    field_fault(field, "must be %s, not %s%s", wanted, shown, cut ? "..." : "");
}

Field
field_require(Field field)
{
    if (field.json == NULL)
        field_fault(field, "is missing");
    return field;
}

gboolean
field_is_object(Field field)
{
    if (field.json != NULL && !json_is_object(field.json))
        fault_value(field, "an object in { }");
    return json_is_object(field.json);
}

void
field_allow(Field object, const char *const *keys)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object.json, key, value) {
        if (g_strv_contains(keys, key) || g_str_equal(key, "comment"))
            continue;
        const char *nearest = text_nearest(key, keys);
        g_autofree char *all = text_list(keys, "and");
        if (nearest != NULL)
            field_fault(field_get(object, key), "no such field; did you mean \"%s\"?", nearest);
        else
            field_fault(field_get(object, key), "no such field; those allowed are %s", all);
    }
}

size_t
field_count(Field list)
{
    if (list.json != NULL && !json_is_array(list.json))
        fault_value(list, "a list in [ ]");
    return json_array_size(list.json);
}

int
field_int(Field field, int min, int max, int fallback)
{
    if (field.json == NULL)
        return fallback;
    double number = json_number_value(field.json);
    if (json_is_number(field.json) && number >= min && number <= max && number == (int)number)
        return (int)number;
    g_autofree char *wanted = g_strdup_printf("a whole number from %d to %d", min, max);
    fault_value(field, wanted);
    return fallback;
}

double
field_number(Field field, double fallback)
{
    if (json_is_number(field.json))
        return json_number_value(field.json);
    if (field.json != NULL)
        fault_value(field, "a number");
    return fallback;
}

gboolean
field_bool(Field field, gboolean fallback)
{
    if (json_is_boolean(field.json))
        return json_is_true(field.json);
    if (field.json != NULL)
        fault_value(field, "true or false");
    return fallback;
}

static const char *
read_text(Field field, const char *fallback, gboolean several_lines)
{
    if (field.json == NULL)
        return fallback;
    size_t limit = several_lines ? MAX_PROSE_BYTES : MAX_LINE_BYTES;
    if (!json_is_string(field.json) || json_string_length(field.json) > limit) {
        g_autofree char *wanted = g_strdup_printf("text in quotes, of at most %zu bytes", limit);
        fault_value(field, wanted);
        return fallback;
    }
    const char *given = json_string_value(field.json);
    char *text = g_strstrip(g_string_chunk_insert(field.faults->texts, given));
    gboolean plain = *text != '\0';
    for (const char *at = text; *at != '\0'; at++)
        plain = plain && (!g_ascii_iscntrl(*at) || (several_lines && *at == '\n'));
    if (!plain)
        fault_value(field, several_lines ? "some text" : "one line of text");
    return plain ? text : fallback;
}

const char *
field_text(Field field, const char *fallback)
{
    return read_text(field, fallback, FALSE);
}

const char *
field_prose(Field field, const char *fallback)
{
    return read_text(field, fallback, TRUE);
}

int
field_choice(Field field, const char *const *choices, int fallback)
{
    const char *text = field_text(field, NULL);
    if (text == NULL)
        return fallback;
    for (int i = 0; choices[i] != NULL; i++) {
        if (g_ascii_strcasecmp(text, choices[i]) == 0)
            return i;
    }
    g_autofree char *wanted = text_list(choices, "or");
    fault_value(field, wanted);
    return fallback;
}

Hex
field_hex(Field field, const Grid *grid)
{
    if (field.json == NULL)
        return HEX_NONE;
    Hex hex = hex_parse(grid, json_string_value(field.json));
    if (hex == HEX_NONE && json_is_string(field.json)) {
        g_autofree char *trimmed = g_strstrip(g_strdup(json_string_value(field.json)));
        hex = hex_parse(grid, trimmed);
    }
    if (hex == HEX_NONE) {
        g_autofree char *wanted = g_strdup_printf(
            "a hex on the map, in quotes, from \"%s\" to \"%s\"", hex_name(grid, hex_at(1, 1)).text,
            hex_name(grid, hex_at(grid->columns, grid->rows)).text);
        fault_value(field, wanted);
    }
    return hex;
}
