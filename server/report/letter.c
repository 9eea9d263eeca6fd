#include "report/letter.h"

#include <string.h>

#include "common/each.h"
#include "report/markup.h"

enum {
    /* About what the layout adds to a block. It only shares the room among sections. */
    BLOCK_OVERHEAD = 200,
    LINE_MAX_CHARACTERS = 250, /* of the subject and the preview */
};

static json_t *
converted(char *(*convert)(const char *), const char *markup)
{
    g_autofree char *text = convert(markup != NULL ? markup : "");
    return json_string(text);
}

static json_t *
block_to_json(const Block *block)
{
    json_t *details = json_array();
    EACH (const char, detail, block->details)
        json_array_append_new(details, converted(markup_to_html, detail));
    char *(*convert)(const char *) = block->kind == BLOCK_PICTURE ? markup_to_line : markup_to_html;
    return json_pack("{s:o, s:o, s:o}", "text", converted(convert, block->text), "aside",
                     converted(convert, block->aside), "details", details);
}

static gsize
block_weight(const Block *block)
{
    gsize weight = BLOCK_OVERHEAD + strlen(block->text);
    EACH (const char, detail, block->details)
        weight += strlen(detail);
    return weight;
}

/* Neighbouring blocks of one kind make one group: {"bullets": [...]}. */
static void
add_to_groups(json_t *groups, const Block *block)
{
    const char *kind = block_kind_name(block->kind);
    json_t *items = json_object_get(json_array_get(groups, json_array_size(groups) - 1), kind);
    if (items == NULL) {
        items = json_array();
        json_array_append_new(groups, json_pack("{s:o}", kind, items));
    }
    json_array_append_new(items, block_to_json(block));
}

static void
count_left_out(json_t *groups)
{
    json_t *count =
        json_object_get(json_array_get(groups, json_array_size(groups) - 1), "left_out");
    if (count != NULL)
        json_integer_set(count, json_integer_value(count) + 1);
    else
        json_array_append_new(groups, json_pack("{s:i}", "left_out", 1));
}

/* The groups, with no more of each section than weighs `room`. *heaviest gets the most kept. */
static json_t *
group_blocks(const GPtrArray *blocks, gsize room, gsize *heaviest)
{
    json_t *groups = json_array();
    gsize used = 0;
    *heaviest = 0;
    EACH (const Block, block, blocks) {
        if (block->kind == BLOCK_SUBJECT || block->kind == BLOCK_PREVIEW)
            continue;
        if (block->kind == BLOCK_HEADING)
            used = 0;
        else if (block->kind != BLOCK_PICTURE)
            used += block_weight(block);
        if (used <= room)
            *heaviest = MAX(*heaviest, used);
        if (used <= room || block->kind == BLOCK_PICTURE)
            add_to_groups(groups, block);
        else
            count_left_out(groups);
    }
    return groups;
}

static char *
cut_short(char *line)
{
    if (g_utf8_strlen(line, -1) > LINE_MAX_CHARACTERS)
        *g_utf8_offset_to_pointer(line, LINE_MAX_CHARACTERS) = '\0';
    return line;
}

static char *
first_line(const GPtrArray *blocks, BlockKind kind)
{
    EACH (const Block, block, blocks)
        if (block->kind == kind)
            return cut_short(markup_to_line(block->text));
    return NULL;
}

static char *
render_html(const Templates *templates, const GPtrArray *blocks, const char *subject,
            GError **error)
{
    g_autofree char *preview = first_line(blocks, BLOCK_PREVIEW);
    /* Markup's escapes and the overhead make a section weigh more than its HTML. */
    for (gsize room = 4 * LETTER_MAX_HTML, heaviest = 0;; room = heaviest * 4 / 5) {
        json_auto_t *context = json_pack("{s:s, s:s?, s:o}", "subject", subject, "preview", preview,
                                         "groups", group_blocks(blocks, room, &heaviest));
        char *html = templates_render(templates, "mail/layout.html", context, NULL, error);
        if (html == NULL || strlen(html) <= LETTER_MAX_HTML || heaviest == 0)
            return html;
        g_free(html);
    }
}

static GPtrArray *
render_blocks(const Templates *templates, const char *name, const json_t *context, GError **error)
{
    g_autofree char *file = g_strdup_printf("mail/%s.txt", name);
    g_autofree char *markup = templates_render(templates, file, context, markup_escape, error);
    return markup != NULL ? markup_parse(markup) : NULL;
}

char *
letter_render_text(const Templates *templates, const char *name, const json_t *context,
                   GError **error)
{
    g_autoptr(GPtrArray) blocks = render_blocks(templates, name, context, error);
    return blocks != NULL ? blocks_to_text(blocks) : NULL;
}

static Letter *
render(const Templates *templates, const char *name, const json_t *context, gboolean plain,
       GError **error)
{
    g_autoptr(GPtrArray) blocks = render_blocks(templates, name, context, error);
    if (blocks == NULL)
        return NULL;
    g_autoptr(Letter) letter = g_new0(Letter, 1);
    letter->subject = first_line(blocks, BLOCK_SUBJECT);
    if (letter->subject == NULL)
        letter->subject = g_strdup(name);
    letter->text = blocks_to_text(blocks);
    letter->html = plain ? NULL : render_html(templates, blocks, letter->subject, error);
    return plain || letter->html != NULL ? g_steal_pointer(&letter) : NULL;
}

Letter *
letter_render(const Templates *templates, const char *name, const json_t *context, GError **error)
{
    return render(templates, name, context, FALSE, error);
}

Letter *
letter_render_plain(const Templates *templates, const char *name, const json_t *context,
                    GError **error)
{
    return render(templates, name, context, TRUE, error);
}

void
letter_free(Letter *letter)
{
    g_free(letter->subject);
    g_free(letter->text);
    g_free(letter->html);
    g_free(letter->full_text);
    g_free(letter);
}
