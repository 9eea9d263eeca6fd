#include "engine/concerns.h"

/* Each maps an Entity to a GArray of items. */
struct Concerns {
    GHashTable *about;  /* the entity itself */
    GHashTable *within; /* anything below it */
};

Concerns *
concerns_new(void)
{
    Concerns *concerns = g_new(Concerns, 1);
    concerns->about = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    concerns->within = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return concerns;
}

void
concerns_free(Concerns *concerns)
{
    if (concerns == NULL)
        return;
    g_hash_table_unref(concerns->about);
    g_hash_table_unref(concerns->within);
    g_free(concerns);
}

static void
file_under(GHashTable *index, const Entity *entity, guint item)
{
    GArray *items = g_hash_table_lookup(index, entity);
    if (items == NULL)
        g_hash_table_insert(index, (gpointer)entity,
                            items = g_array_new(FALSE, FALSE, sizeof item));
    g_array_append_val(items, item);
}

/* Its formation, or failing that its side; NULL for a side. */
static const Entity *
superior_of(const Entity *entity)
{
    return entity->parent != NULL ? entity->parent : entity->owner != entity ? entity->owner : NULL;
}

void
concerns_add(Concerns *concerns, guint item, const Entity *entity)
{
    file_under(concerns->about, entity, item);
    if (entity == NULL)
        return;
    for (const Entity *above = superior_of(entity); above != NULL; above = superior_of(above))
        file_under(concerns->within, above, item);
    const Entity *origin = entity_detached_from(entity);
    if (origin != NULL && origin->kind == ENTITY_UNIT)
        file_under(concerns->within, origin, item);
}

static void
gather(GArray *found, GHashTable *index, const Entity *entity)
{
    const GArray *items = g_hash_table_lookup(index, entity);
    if (items != NULL)
        g_array_append_vals(found, items->data, items->len);
}

static gint
compare_items(gconstpointer a, gconstpointer b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

GArray *
concerns_find(const Concerns *concerns, const GPtrArray *command)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
    gather(found, concerns->about, NULL);
    EACH (const Entity, own, command) {
        gather(found, concerns->within, own);
        for (const Entity *at = own; at != NULL; at = superior_of(at))
            gather(found, concerns->about, at);
    }
    g_array_sort(found, compare_items);
    guint kept = 0;
    for (guint i = 0; i < found->len; i++) {
        if (kept == 0 || g_array_index(found, guint, i) != g_array_index(found, guint, kept - 1))
            g_array_index(found, guint, kept++) = g_array_index(found, guint, i);
    }
    return g_array_set_size(found, kept);
}
