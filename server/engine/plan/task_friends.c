/* Tasks that keep to another force of the side, and what that force is about to do. */
#include "engine/plan/task_run.h"

static const Entity *
leading_unit(const TaskRun *run, const Friend *friend)
{
    const Entity *best = NULL;
    EACH (const Entity, unit, friend->units) {
        if (unit->hex == friend->hex &&
            (best == NULL || run->rules->strength(unit) > run->rules->strength(best)))
            best = unit;
    }
    return best;
}

/* The order that the unit has in a slot, if the task's general may know of it. */
static const Order *
known_order(const TaskRun *run, const Entity *unit, const char *slot)
{
    static const DutyRules usual = {0};
    const Order *own = run->now->order;
    gboolean shared = run->board->scenario_data->fog != FOG_COMMANDER;
    g_autoptr(Duties) duties =
        duties_new(run->rules->duty != NULL ? run->rules->duty : &usual, NULL);
    EACH (const Order, order, run->now->queue) {
        if (g_str_equal(order->side, own->side) &&
            (shared || g_strcmp0(order->author, own->author) == 0))
            duties_add(duties, order);
    }
    return duties_order(duties, unit, slot);
}

/* The game's order that another plan should give the unit in this turn, new; or NULL. A task that
 * itself keeps to a friend is not asked, since two might keep to each other. */
static Order *
planned_order(const TaskRun *run, const Order *plan, const Entity *unit, Hex *goal)
{
    g_autoptr(PlanState) state = plan_state_read(run->board->rules, plan);
    const Step *step = plan_step_at(plan->plan, state->at);
    if (step == NULL || (step->start != NULL && !state->begun))
        return NULL;
    const Verb *verb = step->order->verb;
    *goal = order_hex(step->order, run->grid, "to");
    if (verb->role != VERB_TASK)
        return order_copy(state->carried != NULL ? state->carried : step->order);
    if (verb_param(verb, "force") != NULL)
        return NULL;
    g_autoptr(GPtrArray) troops = situation_find_troops(run->now->view, plan);
    g_autoptr(GPtrArray) untold = events_new();
    g_autoptr(GPtrArray) orders = orders_new();
    Situation his = {run->now->view, run->rules, run->now->queue, plan, state, troops, untold,
                     NULL,           NULL};
    Task task = {.now = &his, .order = step->order, .orders = orders};
    if (troops->len > 0)
        task_run(&task);
    g_free(task.why);
    EACH (const Order, made, orders) {
        if (!made->idle && g_hash_table_contains(made->troops, unit->id))
            return order_copy(made);
    }
    return NULL;
}

Friend
task_friend(const TaskRun *run, const char *id)
{
    Friend friend = {.units = id != NULL ? situation_force(run->now, id) : g_ptr_array_new()};
    EACH (Entity, own, run->now->troops)
        g_ptr_array_remove(friend.units, own);
    friend.next = friend.hex = situation_main_body(run->now, friend.units);
    const Entity *unit = leading_unit(run, &friend);
    if (unit == NULL)
        return friend;
    const Order *given = known_order(run, unit, SLOT_MOVE);
    g_autoptr(Order) order = given == NULL         ? NULL
                             : given->plan != NULL ? planned_order(run, given, unit, &friend.goal)
                                                   : order_copy(given);
    Hex to = order != NULL ? order_hex(order, run->grid, "to") : HEX_NONE;
    friend.goal = friend.goal != HEX_NONE ? friend.goal : to;
    gboolean attacks = order != NULL && order->verb == run->rules->attack;
    if (attacks && g_strcmp0(order->verb->slot, SLOT_MOVE) != 0)
        order->verb = run->rules->march;
    if (to != HEX_NONE && g_strcmp0(order->verb->slot, SLOT_MOVE) == 0) {
        g_autoptr(GPtrArray) stack = g_ptr_array_new();
        EACH (Entity, other, friend.units) {
            if (other->hex == friend.hex)
                g_ptr_array_insert(stack, other == unit ? 0 : -1, other);
        }
        g_autoptr(GArray) ends = situation_rehearse(run->now, order, stack);
        friend.next = hexes_at(ends, 0) != HEX_NONE ? hexes_at(ends, 0) : friend.hex;
    }

    const Order *attack = attacks ? order : known_order(run, unit, run->rules->attack->slot);
    Hex target =
        attacks || (attack != NULL && attack->plan == NULL && attack->verb == run->rules->attack)
            ? order_hex(attack, run->grid, "to")
            : HEX_NONE;
    if (target != HEX_NONE && enemy_in(run->board, run->side, target) &&
        hex_distance(run->grid, friend.next, target) <= 1)
        friend.target = target;
    return friend;
}

TaskProgress
task_without_friend(TaskRun *run)
{
    const Entity *force = order_entity(run->order, run->board, "force");
    EACH (const Entity, unit, force != NULL ? board_all(run->board, ENTITY_UNIT) : NULL) {
        if (entity_is_under(unit, force) && unit->presence != PRESENCE_GONE &&
            !piece_is_on_map(unit))
            return TASK_IS_UNDER_WAY;
    }
    g_autofree char *name = board_describe_force(run->board, order_text(run->order, "force"));
    return task_stuck(run, "%s has no other troops in the field.", name);
}

static TaskProgress
keep_to(TaskRun *run, const GPtrArray *units, const Friend *friend, Posts posts)
{
    task_post(run, units, posts);
    int reach = 1 + task_footprint(run, run->units, friend->hex) +
                task_footprint(run, friend->units, friend->hex);
    return hex_distance(run->grid, run->body, friend->hex) <= reach &&
                   (posts.most > 0 || reach > 1 || run->body == friend->hex ||
                    !task_has_room(run, run->units->pdata[0], friend->hex))
               ? TASK_IS_IN_POSITION
               : TASK_IS_UNDER_WAY;
}

/* It makes for the hex behind the one where he should halt, so that it never leads. A leader or a
 * train goes with him. */
TaskProgress
task_follow(TaskRun *run)
{
    g_auto(Friend) friend = task_friend(run, order_text(run->order, "force"));
    if (friend.hex == HEX_NONE)
        return task_without_friend(run);
    const Entity *unit = run->units->pdata[0];
    if (run->rules->strength(unit) == 0)
        return keep_to(run, run->units, &friend, (Posts){.centre = friend.next});
    if (friend.next == friend.hex)
        return keep_to(run, run->units, &friend,
                       (Posts){.centre = friend.hex, .least = 1, .most = 1});
    g_autoptr(GArray) way = task_way(run, unit, friend.hex, friend.next, 0, WAY_ROUND);
    guint gap = 1 + (guint)task_footprint(run, friend.units, friend.next);
    Hex behind = way != NULL && way->len > gap ? hexes_at(way, way->len - 1 - gap) : friend.hex;
    EACH (const Entity, follower, run->units)
        task_march(run, follower, behind, NULL, POSTURE_USUAL);
    return TASK_IS_UNDER_WAY;
}

TaskProgress
task_support(TaskRun *run)
{
    g_auto(Friend) friend = task_friend(run, order_text(run->order, "force"));
    if (friend.hex == HEX_NONE)
        return task_without_friend(run);
    g_autoptr(GPtrArray) joining = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    EACH (Entity, unit, run->units) {
        gboolean joins =
            friend.target != HEX_NONE && run->rules->strength(unit) > 0 &&
            hex_distance(run->grid, unit->hex, friend.target) <= run->rules->pace(unit) + 1;
        g_ptr_array_add(joins ? joining : others, unit);
    }
    task_attack(run, joining, friend.target);
    TaskProgress progress =
        keep_to(run, others, &friend,
                (Posts){.centre = friend.next,
                        .most = 1,
                        .posture = POSTURE_SUPPORT,
                        .avoid = friend.next != friend.hex ? friend.next : HEX_NONE});
    return friend.next == friend.hex && joining->len == 0 ? progress : TASK_IS_UNDER_WAY;
}

TaskProgress
task_reinforce(TaskRun *run)
{
    g_auto(Friend) friend = task_friend(run, order_text(run->order, "force"));
    if (friend.hex == HEX_NONE)
        return task_without_friend(run);
    return keep_to(run, run->units, &friend,
                   (Posts){.centre = friend.hex, .posture = POSTURE_SUPPORT});
}

/* His posts are those in which the order found him, so he may leave them before it comes. Where
 * there is no room for both, it waits beside him until he does. */
TaskProgress
task_relieve(TaskRun *run)
{
    if (fact_get(run->facts, "posts") == 0) {
        g_auto(Friend) friend = task_friend(run, order_text(run->order, "force"));
        if (friend.hex == HEX_NONE)
            return task_without_friend(run);
        Hex far = friend.hex;
        EACH (const Entity, unit, friend.units) {
            if (hex_distance(run->grid, friend.hex, unit->hex) >
                hex_distance(run->grid, friend.hex, far))
                far = unit->hex;
        }
        g_autoptr(GPtrArray) sorted = pieces_along(friend.units, far, friend.hex);
        g_autoptr(GPtrArray) stacks = pieces_by_hex(sorted);
        EACH (const GPtrArray, stack, stacks)
            fact_set(run->facts, pieces_hex(stack), "post %u", stack_index);
        fact_set(run->facts, (int)stacks->len, "posts");
    }
    g_autoptr(GArray) line = hexes_new();
    for (Hex post; grid_contains(run->grid, post = fact_get(run->facts, "post %u", line->len));)
        g_array_append_val(line, post);
    return line->len > 0 && task_spread(run, line, (Posts){0}) ? TASK_IS_IN_POSITION
                                                               : TASK_IS_UNDER_WAY;
}
