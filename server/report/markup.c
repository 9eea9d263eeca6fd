#include "report/markup.h"

#include <string.h>

#include "common/template.h"

enum {
    UNBROKEN_BYTES = 40,
};

static const struct {
    const char *mark;
    const char *name;
} kinds[BLOCK_KINDS] = {
    [BLOCK_PARAGRAPH] = {NULL, "paragraph"},
    [BLOCK_SUBJECT] = {"Subject: ", "subject"},
    [BLOCK_PREVIEW] = {"Preview: ", "preview"},
    [BLOCK_TITLE] = {"= ", "title"},
    [BLOCK_HEADING] = {"# ", "heading"},
    [BLOCK_SUBHEADING] = {"## ", "subheading"},
    [BLOCK_BULLET] = {"- ", "bullets"},
    [BLOCK_GOOD] = {"+ ", "good"},
    [BLOCK_ALERT] = {"! ", "alerts"},
    [BLOCK_ROW] = {"| ", "rows"},
    [BLOCK_QUOTE] = {"> ", "quote"},
    [BLOCK_LITERAL] = {"$ ", "literal"},
    [BLOCK_SMALL] = {"~ ", "small"},
    [BLOCK_PICTURE] = {"@ ", "picture"},
};

const char *
block_kind_name(BlockKind kind)
{
    return kinds[kind].name;
}

void
markup_escape(GString *out, const char *text)
{
    gboolean unbroken = strlen(text) <= UNBROKEN_BYTES;
    for (const char *c = text; *c != '\0'; c++) {
        if (*c == '\n') {
            g_string_append(out, "\\n");
        } else if (*c == ' ' || g_ascii_iscntrl(*c)) {
            /* "Avranches (0905)" stays on one line. */
            gboolean kept = unbroken || c == text || (c[1] == '(' && g_ascii_isdigit(c[2]));
            if (*c != '\r' && kept)
                g_string_append_c(out, '\\');
            if (*c != '\r')
                g_string_append_c(out, ' ');
        } else {
            if (g_ascii_ispunct(*c))
                g_string_append_c(out, '\\');
            g_string_append_c(out, *c);
        }
    }
}

static void
block_free(gpointer data)
{
    Block *block = data;
    g_string_free(block->text, TRUE);
    g_free(block->aside);
    g_ptr_array_unref(block->details);
    g_free(block);
}

/* The first `wanted` that is not escaped, or NULL. */
static const char *
find_plain(const char *markup, char wanted)
{
    for (const char *c = markup; *c != '\0'; c++) {
        if (*c == wanted)
            return c;
        c += *c == '\\' && c[1] != '\0';
    }
    return NULL;
}

static Block *
block_new(BlockKind kind, const char *text)
{
    Block *block = g_new0(Block, 1);
    block->kind = kind;
    block->text = g_string_new(text);
    block->details = g_ptr_array_new_with_free_func(g_free);
    const char *bar = kind == BLOCK_ROW ? find_plain(text, '|') : NULL;
    const char *space = kind == BLOCK_PICTURE ? find_plain(text, ' ') : NULL;
    if (bar != NULL) {
        block->aside = g_strdup(bar + 1);
        g_string_truncate(block->text, bar - text);
    } else if (kind == BLOCK_PICTURE) {
        block->aside = space == NULL ? g_strdup(text) : g_strndup(text, space - text);
        g_string_erase(block->text, 0, (gssize)strlen(block->aside));
    }
    return block;
}

static BlockKind
line_kind(const char *line)
{
    for (BlockKind kind = BLOCK_SUBJECT; kind < BLOCK_KINDS; kind++)
        if (line[0] == kinds[kind].mark[0] && g_str_has_prefix(line, kinds[kind].mark))
            return kind;
    return BLOCK_PARAGRAPH;
}

static gboolean
runs_on(const Block *block)
{
    return block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_SMALL ||
           block->kind == BLOCK_PREVIEW ||
           (block->kind >= BLOCK_BULLET && block->kind <= BLOCK_QUOTE);
}

static void
continue_block(Block *block, const char *line)
{
    if (block->details->len == 0) {
        g_string_append(g_string_append_c(block->text, ' '), line);
        return;
    }
    g_autofree char *detail = g_ptr_array_steal_index(block->details, block->details->len - 1);
    g_ptr_array_add(block->details, g_strconcat(detail, " ", line, NULL));
}

GPtrArray *
markup_parse(const char *markup)
{
    GPtrArray *blocks = g_ptr_array_new_with_free_func(block_free);
    g_autofree char *lines = g_strdup(markup);
    Block *open = NULL;
    for (char *rest = lines; rest != NULL;) {
        const char *line = strsep(&rest, "\n");
        const char *text = line + strspn(line, " \t");
        BlockKind kind = line_kind(line);
        if (*text == '\0') {
            open = NULL;
        } else if (open != NULL && line[0] == ' ' && line[1] == ' ') {
            g_ptr_array_add(open->details, g_strdup(text));
        } else if (open != NULL && kind == BLOCK_PARAGRAPH && runs_on(open)) {
            continue_block(open, text);
        } else {
            open =
                block_new(kind, kind == BLOCK_PARAGRAPH ? text : text + strlen(kinds[kind].mark));
            g_ptr_array_add(blocks, open);
        }
    }
    return blocks;
}

static char *
convert(const char *markup, gboolean html)
{
    GString *out = g_string_sized_new(strlen(markup));
    gboolean bold = FALSE;
    for (const char *c = markup; *c != '\0'; c++) {
        gboolean escaped = *c == '\\' && c[1] != '\0';
        c += escaped;
        if (escaped && *c == 'n') {
            g_string_append(out, html ? "<br>" : " ");
        } else if (!escaped && *c == '*') {
            bold = !bold;
            g_string_append(out, !html ? "" : bold ? "<b>" : "</b>");
        } else if (html) {
            template_escape_html(out, (char[]){*c, '\0'});
        } else {
            g_string_append_c(out, *c);
        }
    }
    if (bold && html)
        g_string_append(out, "</b>");
    return g_strstrip(g_string_free(out, FALSE));
}

char *
markup_to_html(const char *markup)
{
    return convert(markup, TRUE);
}

char *
markup_to_line(const char *markup)
{
    return convert(markup, FALSE);
}
