#include "engine/plan/snags.h"

#include "engine/model/task_verbs.h"
#include "engine/plan/judge.h"
#include "engine/plan/situation.h"

enum {
    DETOUR = 2, /* in hexes: a march that would be no longer by way of a place may well pass it */
};

/* What one order has still to do. */
typedef struct {
    const Order *order;
    const Entity *force;
    Plan *plan;       /* its own, or the order as a plan of one step */
    GPtrArray *steps; /* of Step: those ahead */
    gboolean begun;   /* the first of them has */
    Hex hex;          /* where the force stands */

    /* Each step has two stages, its start and its end. This many can be passed. */
    guint stages;
} Course;

/* A step that would make a test come true. */
typedef struct {
    const Course *course;
    guint stage; /* that it must have passed; 0 for a contingency's step, which may come any time */
} Cause;

struct Snags {
    const View *view;
    gboolean has_umpire;
    GPtrArray *courses;
    GHashTable *causes; /* a GArray of Cause for each Condition that waits for friends */
};

static void
course_free(gpointer data)
{
    Course *course = data;
    g_ptr_array_unref(course->steps);
    plan_unref(course->plan);
    g_free(course);
}

static Course *
course_new(const View *view, const Order *order)
{
    Course course = {.order = order, .force = board_find(view->board, order->subject)};
    course.plan = order->plan != NULL ? plan_ref(order->plan) : order_to_plan(order);
    g_autoptr(PlanState) state =
        order->plan != NULL ? plan_state_read(view->board->rules, order) : NULL;
    course.steps = plan_steps_ahead(course.plan, state != NULL ? state : &(PlanState){0});
    course.begun = state != NULL && state->begun;
    g_autoptr(GPtrArray) units = board_units_under(course.force);
    g_autoptr(GPtrArray) troops = pieces_where(units, piece_is_on_map);
    course.hex = troops->len > 0 ? pieces_hex(troops) : HEX_NONE;
    return g_memdup2(&course, sizeof course);
}

/* What a stage waits for, or NULL. */
static const Condition *
gate(const Course *course, guint stage)
{
    const Step *step = each_item(course->steps, stage / 2);
    if (step == NULL || (stage == 0 && course->begun))
        return NULL;
    return stage % 2 == 0 ? step->start : step->until;
}

static gboolean
are_related(const Entity *a, const Entity *b)
{
    return a != NULL && b != NULL && (entity_is_under(a, b) || entity_is_under(b, a));
}

static const Entity *
friend_of(const Step *step, const Board *board)
{
    return step->order->verb->role == VERB_TASK ? order_entity(step->order, board, "force") : NULL;
}

/* TRUE if the step may take troops from *from to the place. It moves *from to where it ends. */
static gboolean
leads_to(const Board *board, const Step *step, Hex *from, Hex place)
{
    const Grid *grid = board->grid;
    g_autoptr(GArray) route = step_route(step, board);
    gboolean passes = friend_of(step, board) != NULL; /* it goes wherever he does */
    for (guint i = 0; i < route->len; i++) {
        Hex to = hexes_at(route, i);
        passes = passes || to == place ||
                 (*from != HEX_NONE &&
                  hex_distance(grid, *from, place) + hex_distance(grid, place, to) <=
                      hex_distance(grid, *from, to) + DETOUR);
        *from = to;
    }
    return passes;
}

/* `post` is where the waiting force will stand. */
static gboolean
brings_about(const Course *waiting, Hex post, const Condition *test, const Step *step, Hex *from)
{
    const Board *board = waiting->force->board;
    if (test->test != TEST_RELIEVED)
        return leads_to(board, step, from, hex_parse(board->grid, test->place));
    if (step->order->verb == &task_verbs[TASK_RELIEVE])
        return are_related(friend_of(step, board), waiting->force);
    return post != HEX_NONE && order_hex(step->order, board->grid, "to") == post;
}

static gboolean
waits_for_friends(const Snags *snags, const Condition *test)
{
    const View *view = snags->view;
    Hex hex = hex_parse(view->board->grid, test->place);
    if ((test->test != TEST_REACHED && test->test != TEST_TAKEN) || hex == HEX_NONE)
        return test->test == TEST_RELIEVED;
    const Entity *place = board_place_at(view->board, hex);
    if (test->force == NULL)
        return test->test == TEST_TAKEN && !piece_in(view->board, view->side, hex) &&
               (place == NULL || place->owner != view->side);
    g_autoptr(GPtrArray) units = situation_force(&(Situation){.view = view}, test->force);
    return pieces_distance(units, hex) > 0;
}

static void
find_causes(Snags *snags, const Course *waiting, Hex post, const Condition *test)
{
    GArray *causes = g_array_new(FALSE, FALSE, sizeof(Cause));
    g_hash_table_insert(snags->causes, (gpointer)test, causes);
    const Entity *named = board_find(snags->view->board, test->force);
    EACH (const Course, course, snags->courses) {
        if ((named != NULL && !are_related(named, course->force)) ||
            (test->test == TEST_RELIEVED && course == waiting))
            continue;
        Hex from = course->hex;
        EACH (const Step, step, course->steps) {
            if (brings_about(waiting, post, test, step, &from))
                g_array_append_vals(causes, &(Cause){course, 2 * step_index + 1}, 1);
        }
        g_autoptr(GPtrArray) all = plan_all_steps(course->plan);
        for (guint i = course->plan->steps->len; i < all->len; i++) {
            if (!g_ptr_array_find(course->steps, all->pdata[i], NULL) &&
                brings_about(waiting, post, test, all->pdata[i], &from))
                g_array_append_vals(causes, &(Cause){course, 0}, 1);
        }
    }
}

static void
find_waits(Snags *snags, const Course *course)
{
    Hex post = course->hex;
    for (guint stage = 0; stage < 2 * course->steps->len; stage++) {
        const Step *step = course->steps->pdata[stage / 2];
        Hex to = order_hex(step->order, snags->view->board->grid, "to");
        post = stage % 2 == 1 && to != HEX_NONE ? to : post;
        g_autoptr(GPtrArray) tests = g_ptr_array_new();
        condition_list_tests(gate(course, stage), tests);
        EACH (const Condition, test, tests) {
            if (waits_for_friends(snags, test))
                find_causes(snags, course, post, test);
        }
    }
}

/* A course that must get further before the condition can come true, or NULL. */
static const Course *
held_by(const Snags *snags, const Condition *condition)
{
    const Course *holder = NULL;
    const GArray *causes = g_hash_table_lookup(snags->causes, condition);
    for (guint i = 0; causes != NULL && i < causes->len; i++) {
        Cause cause = g_array_index(causes, Cause, i);
        if (cause.course->stages >= cause.stage)
            return NULL;
        holder = cause.course;
    }
    EACH (const Condition, part,
          condition != NULL && condition->test != TEST_NOT ? condition->parts : NULL) {
        holder = held_by(snags, part);
        if ((holder == NULL) == (condition->test == TEST_ANY))
            break;
    }
    return holder;
}

/* Lets each course go as far as it can, until none can go further. */
static void
run_courses(Snags *snags)
{
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        EACH (Course, course, snags->courses) {
            while (course->stages < 2 * course->steps->len &&
                   held_by(snags, gate(course, course->stages)) == NULL) {
                course->stages++;
                changed = TRUE;
            }
        }
    }
}

Snags *
snags_new(const View *view, const GPtrArray *queue, gboolean has_umpire)
{
    Snags *snags = g_new(Snags, 1);
    *snags = (Snags){view, has_umpire, g_ptr_array_new_with_free_func(course_free),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
    EACH (const Order, order, queue) {
        if (board_find(view->board, order->subject) != NULL && order->verb->role != VERB_SIGNAL)
            g_ptr_array_add(snags->courses, course_new(view, order));
    }
    EACH (const Course, course, snags->courses)
        find_waits(snags, course);
    run_courses(snags);
    return snags;
}

void
snags_free(Snags *snags)
{
    g_hash_table_unref(snags->causes);
    g_ptr_array_unref(snags->courses);
    g_free(snags);
}

/* Why a condition is not going to come true, as a clause; NULL if it may. */
static char *
why_never(const Snags *snags, const Condition *condition)
{
    const Board *board = snags->view->board;
    const GArray *causes = g_hash_table_lookup(snags->causes, condition);
    g_autofree char *force = board_describe_force(board, condition->force);
    if (condition->test == TEST_TURN && condition->number > board->scenario_data->turns)
        return g_strdup_printf("the game ends with turn %d", board->scenario_data->turns);
    if (condition->test == TEST_UNSUPPLIED && board->rules->plans->is_unsupplied == NULL)
        return g_strdup("no troops are ever out of supply in this game");
    if (condition->test == TEST_UMPIRE && !snags->has_umpire)
        return g_strdup("only an umpire can judge that, and this campaign has none");
    if (causes != NULL && causes->len == 0)
        return g_strdup_printf("no order that you know of sends %s %s",
                               force != NULL ? force : "anyone",
                               condition->test == TEST_RELIEVED ? "to relieve it" : "there");
    char *why = NULL;
    EACH (const Condition, part, condition->test != TEST_NOT ? condition->parts : NULL) {
        g_free(why);
        why = why_never(snags, part);
        if ((why == NULL) == (condition->test == TEST_ANY))
            break;
    }
    return why;
}

/* "Step 2 cannot begin until ...". */
static char *
describe_wait(const Course *course, guint stage)
{
    g_autofree char *until = condition_report(gate(course, stage), course->force->board);
    g_autoptr(GPtrArray) all = plan_all_steps(course->plan);
    g_autofree char *step =
        g_strdup_printf("Step %d", plan_step_number(course->plan, course->steps->pdata[stage / 2]));
    return g_strdup_printf("%s cannot %s until %s", all->len > 1 ? step : "This",
                           stage % 2 == 0 ? "begin" : "end", until);
}

/* It is no snag if the last step never ends. Of the others, only the first is told. */
static void
tell_endless_wait(const Snags *snags, const Course *course, GPtrArray *warnings)
{
    for (guint stage = 0; stage + 1 < 2 * course->steps->len; stage++) {
        g_autofree char *why =
            gate(course, stage) != NULL ? why_never(snags, gate(course, stage)) : NULL;
        if (why == NULL)
            continue;
        g_autofree char *wait = describe_wait(course, stage);
        g_ptr_array_add(warnings, g_strdup_printf("%s, but %s.", wait, why));
        return;
    }
}

static void
tell_deadlock(const Snags *snags, const Course *course, GPtrArray *warnings)
{
    const Course *other = held_by(snags, gate(course, course->stages));
    if (other == NULL || course->stages + 1 >= 2 * course->steps->len)
        return;
    g_autofree char *wait = describe_wait(course, course->stages);
    g_autofree char *name = entity_full_name(other->force);
    g_autofree char *until = condition_report(gate(other, other->stages), snags->view->board);
    g_ptr_array_add(warnings,
                    other == course
                        ? g_strdup_printf("This plan waits for itself. %s, which only it would "
                                          "bring about.",
                                          wait)
                        : g_strdup_printf("These plans wait on each other. %s, but %s in turn "
                                          "waits until %s. Change one of them.",
                                          wait, name, until));
}

/* The course of the friend whom this one's present step goes after, or NULL. */
static const Course *
leader_of(const Snags *snags, const Course *course)
{
    const Step *step = each_item(course->steps, 0);
    const Verb *verb = step != NULL ? step->order->verb : NULL;
    if (verb != &task_verbs[TASK_FOLLOW] && verb != &task_verbs[TASK_RELIEVE] &&
        verb != &task_verbs[TASK_REINFORCE])
        return NULL;
    const Entity *friend = friend_of(step, snags->view->board);
    const Course *leader = NULL;
    EACH (const Course, other, friend != NULL ? snags->courses : NULL) {
        if (other != course && entity_is_under(friend, other->force) &&
            (leader == NULL || entity_is_under(other->force, leader->force)) &&
            g_strcmp0(order_slot(other->order), SLOT_MOVE) == 0)
            leader = other;
    }
    return leader;
}

static void
tell_circle(const Snags *snags, const Course *course, GPtrArray *warnings)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Course *last = course;
    const Course *next = NULL;
    while ((next = leader_of(snags, last)) != NULL && next != course &&
           g_hash_table_add(seen, (gpointer)next))
        last = next;
    if (next != course)
        return;
    g_autofree char *name = entity_full_name(last->force);
    g_autofree char *words = step_describe(last->steps->pdata[0], snags->view->board);
    g_ptr_array_add(warnings, g_strdup_printf("These plans wait on each other, since %s is to %s. "
                                              "Give one of them a place to go to.",
                                              name, words));
}

GPtrArray *
snags_of(const Snags *snags, const Order *order)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    EACH (const Course, course, snags->courses) {
        if (g_strcmp0(course->order->subject, order->subject) != 0 ||
            !order_same(course->order, order))
            continue;
        tell_endless_wait(snags, course, warnings);
        tell_deadlock(snags, course, warnings);
        tell_circle(snags, course, warnings);
        EACH (const Contingency, contingency, course->plan->contingencies) {
            g_autofree char *why = why_never(snags, contingency->when);
            g_autofree char *when = condition_report(contingency->when, snags->view->board);
            if (why != NULL)
                g_ptr_array_add(warnings,
                                g_strdup_printf("\"If %s\" will never fire: %s.", when, why));
        }
    }
    return warnings;
}
