#include "report/map/glyph.h"

static int
find_from(const View *view, const Entity *entity, Glyph glyph, int first)
{
    const Ruleset *rules = view->board->rules;
    for (int i = first; i < rules->attribute_count; i++) {
        if (rules->attributes[i].glyph == glyph && view_knows(view, entity, i))
            return i;
    }
    return -1;
}

int
glyph_attribute(const View *view, const Entity *entity, Glyph glyph)
{
    return find_from(view, entity, glyph, 0);
}

const char *
glyph_word(const View *view, const Entity *entity, Glyph glyph)
{
    int index = glyph_attribute(view, entity, glyph);
    if (index < 0 || view->board->rules->attributes[index].type != ATTRIBUTE_CHOICE)
        return "";
    return view->board->rules->attributes[index].choices[entity_get(entity, index)];
}

gboolean
glyph_is_set(const View *view, const Entity *entity, Glyph glyph)
{
    for (int i = -1; (i = find_from(view, entity, glyph, i + 1)) >= 0;) {
        if (entity_get(entity, i) != 0)
            return TRUE;
    }
    return FALSE;
}

const GArray *
glyph_hexes(const View *view, const Entity *entity, Glyph glyph)
{
    int index = glyph_attribute(view, entity, glyph);
    return index >= 0 ? entity_hexes(entity, index) : NULL;
}

static int
compare_members(gconstpointer a, gconstpointer b, gpointer data)
{
    const Entity *pair[] = {*(const Entity *const *)a, *(const Entity *const *)b};
    int ranks[2];
    for (int i = 0; i < 2; i++) {
        const char *arm = glyph_word(data, pair[i], GLYPH_ARM);
        gboolean follower = g_str_equal(arm, "commander") || g_str_equal(arm, "pontoon");
        gboolean small = g_str_equal(glyph_word(data, pair[i], GLYPH_SIZE), "brigade");
        ranks[i] = (pair[i]->kind == ENTITY_CONTACT ? pair[i]->sighting.seen * -8 : 0) +
                   4 * follower + 2 * small + !g_str_equal(arm, "armor");
    }
    if (ranks[0] != ranks[1])
        return ranks[0] - ranks[1];
    return pair[0]->serial < pair[1]->serial ? -1 : 1;
}

void
glyph_sort_stack(const View *view, GPtrArray *pieces)
{
    g_ptr_array_sort_with_data(pieces, compare_members, (gpointer)view);
}
