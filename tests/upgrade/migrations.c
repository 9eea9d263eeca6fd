/* Makes umpire-next, a stand-in for a later release: this one, with $UMPIRE_TRIAL_MIGRATION as one
 * more migration. It is linked in place of server/store/migrations.c. */
#include "common/resource.h"
#include "store/migrate.h"

GPtrArray *
store_migrations(void)
{
    static Resource trial = {"schema/trial.sql", NULL};
    if (g_once_init_enter(&trial.text)) {
        const char *sql = g_getenv("UMPIRE_TRIAL_MIGRATION");
        g_once_init_leave(&trial.text, sql != NULL ? sql : "");
    }
    GPtrArray *migrations = resource_list("schema/0");
    g_ptr_array_add(migrations, &trial);
    return migrations;
}
