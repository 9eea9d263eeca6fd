#include "engine/plan/task.h"

TaskProgress
task_run(Task *task)
{
    task->why = g_strdup("The task cannot be carried out.");
    return TASK_IS_STUCK;
}

gboolean
task_check(G_GNUC_UNUSED const View *view, G_GNUC_UNUSED const Order *order,
           G_GNUC_UNUSED GError **error)
{
    return TRUE;
}
