/* migrations.c - alone in its file, so that a test program can link another list in its place. */
#include "common/resource.h"
#include "store/migrate.h"

GPtrArray *
store_migrations(void)
{
    return resource_list("schema/0");
}
