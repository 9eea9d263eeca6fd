/* A plan that is said back is read as the same plan, in every game. */
#include "engine/model/plan.h"
#include "engine/model/task_verbs.h"
#include "tests/unit/orders/fixture.h"

enum {
    PLANS = 25, /* for each game */
};

typedef struct {
    const View *view;
    GRand *rand;
    const Entity *force, *friend;
    guint places; /* so far: no two steps have the same one */
} Maker;

static char *
next_hex(Maker *maker)
{
    const Board *board = maker->view->board;
    const GPtrArray *places = board_all(board, ENTITY_PLACE);
    const Entity *place = places->pdata[maker->places++ % places->len];
    return g_strdup(hex_name(board->grid, place->hex).text);
}

/* A new order, if the text is read as just one. */
static Order *
read_order(const View *view, const char *text)
{
    g_autoptr(GPtrArray) lines = parse_orders(view, &chief, text);
    Line *line = lines->len == 1 ? lines->pdata[0] : NULL;
    return line != NULL && line->status == LINE_ACCEPTED ? g_steal_pointer(&line->order) : NULL;
}

/* A task; or the game's own order, where that has the same words. */
static Order *
any_step(Maker *maker)
{
    const Verb *verb = &task_verbs[g_rand_int_range(maker->rand, 0, TASK_WAIT)];
    g_autoptr(Order) task = order_new(verb, maker->view->side->id, maker->force->id);
    for (const Param *param = verb->params; param->name != NULL; param++) {
        g_autofree char *hex = next_hex(maker);
        if (param->type == PARAM_PLACE && (param->required || g_str_equal(param->name, "to")))
            json_object_set_new(task->args, param->name, json_string(hex));
        else if (param->type == PARAM_UNIT && param->required)
            json_object_set_new(task->args, param->name, json_string(maker->friend->id));
    }
    g_autofree char *text = order_describe(task, maker->view->board);
    g_autoptr(Order) read = read_order(maker->view, text);
    if (read == NULL) {
        g_test_message("\"%s\" is not read", text);
        g_test_fail();
        return g_steal_pointer(&task);
    }
    g_autoptr(Plan) plan = order_to_plan(read);
    const Step *step = plan->steps->pdata[0];
    return step->order->verb->implied ? any_step(maker) : order_copy(step->order);
}

static Condition *
any_condition(Maker *maker)
{
    static const Test tests[] = {TEST_ENEMY,  TEST_ATTACKED, TEST_TAKEN, TEST_LOST,
                                 TEST_LOSSES, TEST_REACHED,  TEST_UMPIRE};
    Condition *condition =
        condition_new(tests[g_rand_int_range(maker->rand, 0, G_N_ELEMENTS(tests))]);
    Test test = condition->test;
    if (test == TEST_ENEMY || test == TEST_TAKEN || test == TEST_LOST || test == TEST_REACHED)
        condition->place = next_hex(maker);
    condition->force = test == TEST_REACHED ? g_strdup(maker->friend->id) : NULL;
    condition->number = test == TEST_LOSSES ? 20 : 0;
    condition->text = test == TEST_UMPIRE ? g_strdup("the omens are kind") : NULL;
    return condition;
}

/* Often NULL. */
static Condition *
any_term(Maker *maker, gboolean start)
{
    int kind = g_rand_int_range(maker->rand, 0, 8);
    if (kind > 2)
        return kind == 3 ? any_condition(maker) : NULL;
    Condition *time = condition_new(kind == 0 && start ? TEST_SIGNAL
                                    : kind == 1        ? TEST_TURN
                                                       : TEST_LASTED);
    time->number = time->test == TEST_SIGNAL ? 0 : 3;
    return time;
}

static void
add_steps(Maker *maker, GPtrArray *steps, int least)
{
    for (int count = g_rand_int_range(maker->rand, least, 3); count > 0; count--) {
        Step *step = steps_add(steps, any_step(maker));
        step->start = any_term(maker, TRUE);
        step->until = any_term(maker, FALSE);
    }
}

static Order *
any_plan(Maker *maker)
{
    Plan *plan = plan_new();
    int contingencies = g_rand_int_range(maker->rand, 0, 3);
    add_steps(maker, plan->steps, contingencies == 0);
    while (contingencies-- > 0) {
        Contingency *contingency = plan_add_contingency(plan, any_condition(maker));
        add_steps(maker, contingency->steps, 1);
        add_steps(maker, contingency->otherwise, 0);
        contingency->resumes = g_rand_boolean(maker->rand);
    }
    Order *order = order_new(&task_verbs[TASK_WAIT], maker->view->side->id, maker->force->id);
    order_set_plan(order, plan);
    return order;
}

static void
test_round_trips(gconstpointer data)
{
    const char *const *game = data;
    g_autoptr(View) view = start_view(game[0], game[1]);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1815);
    Maker maker = {view, rand, board_find(view->board, id_of(view, game[2])),
                   board_find(view->board, id_of(view, game[3])), 0};
    for (int i = 0; i < PLANS; i++) {
        g_autoptr(Order) order = any_plan(&maker);
        g_autofree char *text = order_describe(order, view->board);
        g_autoptr(Order) read = read_order(view, text);
        if (read == NULL || !order_same(order, read)) {
            g_autofree char *got = summary(view, &chief, text);
            g_test_message("\"%s\"\n   gave %s", text, got);
            g_test_fail();
        }
    }
}

void
add_plan_form_tests(void)
{
    static const char *const games[][4] = {
        {"crossroads", "allies", "4th Armored Division", "VII Corps"},
        {"marne-1914", "allies", "IV Corps", "VII Corps"},
        {"west-1914", "germans", "II Corps", "III Corps"},
        {"marlborough-1702", "allies", "1st British Army", "1st Dutch Army"},
        {"gravelotte-1870", "french", "9th Ligne", "4th Ligne"},
        {"waterloo-1815", "french", "Old Guard", "Young Guard"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autofree char *path = g_strconcat("/plan-forms/", games[i][0], NULL);
        g_test_add_data_func(path, games[i], test_round_trips);
    }
}
