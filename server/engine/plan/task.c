#include "engine/plan/task_run.h"

#include "common/error.h"

static TaskFunction *const functions[TASKS] = {
    [TASK_TAKE] = task_take,           [TASK_PUSH] = task_push,
    [TASK_DEFEND] = task_defend,       [TASK_LINE] = task_line,
    [TASK_BLOCK] = task_block,         [TASK_SCOUT] = task_scout,
    [TASK_SCREEN] = task_screen,       [TASK_DELAY] = task_delay,
    [TASK_FOLLOW] = task_follow,       [TASK_SUPPORT] = task_support,
    [TASK_REINFORCE] = task_reinforce, [TASK_RELIEVE] = task_relieve,
    [TASK_PURSUE] = task_pursue,       [TASK_BYPASS] = task_bypass,
    [TASK_MASK] = task_mask,           [TASK_CONCENTRATE] = task_concentrate,
    [TASK_REST] = task_rest,           [TASK_RESERVE] = task_reserve,
    [TASK_WAIT] = task_wait,           [TASK_EXECUTE] = task_wait,
};

/* A stored order may lack a place that its task needs. */
static gboolean
lacks_place(const Order *order, const Grid *grid)
{
    for (const Param *param = order->verb->params; param->name != NULL; param++) {
        if (param->type == PARAM_PLACE && param->required &&
            order_hex(order, grid, param->name) == HEX_NONE)
            return TRUE;
    }
    return FALSE;
}

TaskProgress
task_run(Task *task)
{
    TaskRun run;
    task_begin(&run, task);
    TaskProgress progress = lacks_place(task->order, run.grid)
                                ? task_stuck(&run, "the order names no place.")
                                : functions[task_kind(task->order->verb)](&run);
    task_finish(&run);
    /* The rest of the turn may show the troops more, or clear their way. */
    if (progress == TASK_IS_STUCK && task->moved) {
        g_clear_pointer(&task->why, g_free);
        return TASK_IS_UNDER_WAY;
    }
    return progress;
}

/* TRUE if it has units, on the map or still to come, and none of them fights. */
static gboolean
is_unarmed(const View *view, const Entity *force)
{
    gboolean any = FALSE;
    EACH (const Entity, unit, board_all(view->board, ENTITY_UNIT)) {
        if (unit->presence == PRESENCE_GONE || !entity_is_under(unit, force))
            continue;
        if (!piece_is_on_map(unit) || view->board->rules->plans->strength(unit) > 0)
            return FALSE;
        any = TRUE;
    }
    return any;
}

static gboolean
needs_troops(TaskKind kind)
{
    return kind == TASK_TAKE || kind == TASK_PUSH || kind == TASK_LINE || kind == TASK_BLOCK ||
           kind == TASK_SCREEN || kind == TASK_DELAY || kind == TASK_RELIEVE ||
           kind == TASK_PURSUE || kind == TASK_MASK;
}

gboolean
task_check(const View *view, const Order *order, gboolean is_first, GError **error)
{
    const Board *board = view->board;
    TaskKind kind = task_kind(order->verb);
    const Entity *subject = board_find(board, order->subject);
    const Entity *friend = order_entity(order, board, "force");
    g_autofree char *name = board_describe_force(board, order->subject);
    if (kind == TASK_PURSUE && is_first && order_text(order, "to") == NULL &&
        board_all(board, ENTITY_CONTACT)->len == 0)
        return refuse(error, "No enemy is known for %s to pursue. It can scout towards a place.",
                      name);
    if (subject == NULL)
        return TRUE;
    if (needs_troops(kind) && is_unarmed(view, subject))
        return refuse(
            error, "%s has no troops that can fight. It can march to a place, or follow a force.",
            name);
    if (friend == subject)
        return refuse(error, "%s cannot do that for itself. Name another force.", name);
    g_autofree char *other = friend != NULL ? entity_full_name(friend) : NULL;
    if (friend != NULL && friend->kind != ENTITY_UNIT && friend->kind != ENTITY_FORMATION)
        return refuse(error, "%s is not a force. Name a unit or a formation.", other);
    if (friend != NULL && friend->presence == PRESENCE_GONE)
        return refuse(error,
                      "%s is no longer in the field. Name another force, or a place to defend.",
                      other);
    return TRUE;
}
