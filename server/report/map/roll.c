#include "report/map/roll.h"

#include "report/map/glyph.h"
#include "report/map/shorten.h"

/* Styles the text from `start` to its present end. */
static void
style(PangoAttrList *styles, PangoAttribute *attribute, gsize start, const GString *text)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)text->len;
    pango_attr_list_insert(styles, attribute);
}

/* A contact without a name goes by its label, which the report uses too. */
static void
append_name(GString *text, const Entity *member)
{
    if (member->name == NULL) {
        g_string_append(text, member->id);
        return;
    }
    g_autofree char *full = entity_full_name(member);
    g_autofree char *name = shorten_name(full);
    g_string_append(text, name);
}

static void
append_member(GString *text, PangoAttrList *styles, const View *view, const Entity *member)
{
    gsize start = text->len;
    gboolean stale = piece_is_stale(view, member);
    append_name(text, member);
    if (!stale)
        style(styles, pango_attr_weight_new(PANGO_WEIGHT_BOLD), start, text);

    int strength = glyph_attribute(view, member, GLYPH_STRENGTH);
    if (strength >= 0 && entity_get(member, strength) > 0 &&
        !g_str_equal(glyph_word(view, member, GLYPH_ARM), "commander"))
        g_string_append_printf(text, " %s%d", member->kind == ENTITY_CONTACT ? "~" : "",
                               entity_get(member, strength));
    if (glyph_is_set(view, member, GLYPH_WARNING))
        g_string_append(text, " !");
    if (stale) {
        g_string_append_printf(text, " (T%d)", member->sighting.seen);
        style(styles, pango_attr_foreground_new(0x5d00, 0x5a00, 0x5200), start, text);
    }
}

PangoLayout *
roll_list(PangoContext *context, const View *view, const Stack *stack, double size,
          guint most_lines)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(PangoAttrList) styles = pango_attr_list_new();
    guint lines = MIN(stack->members->len, most_lines);
    for (guint i = 0; i < lines; i++) {
        if (i > 0)
            g_string_append_c(text, '\n');
        append_member(text, styles, view, stack->members->pdata[i]);
    }
    if (lines < stack->members->len)
        g_string_append_printf(text, " +%u", stack->members->len - lines);
    PangoLayout *layout = lettering_line(context, "", FACE_PLAIN, size, size * 30);
    pango_layout_set_text(layout, text->str, -1);
    pango_layout_set_attributes(layout, styles);
    pango_layout_set_spacing(layout, -2 * PANGO_SCALE);
    return layout;
}
