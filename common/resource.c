#include "common/resource.h"

const char *
resource_text(const char *path)
{
    for (const Resource *resource = resource_table; resource->path != NULL; resource++) {
        if (g_str_equal(resource->path, path))
            return resource->text;
    }
    return NULL;
}

GPtrArray *
resource_list(const char *prefix)
{
    GPtrArray *found = g_ptr_array_new();
    for (const Resource *resource = resource_table; resource->path != NULL; resource++) {
        if (g_str_has_prefix(resource->path, prefix))
            g_ptr_array_add(found, (gpointer)resource);
    }
    return found;
}
