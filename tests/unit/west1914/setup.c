#include "tests/unit/west1914/game.h"

#include "campaign/staff.h"
#include "engine/queue.h"
#include "engine/scenario.h"
#include "orders/override.h"
#include "rules/west1914/pieces.h"
#include "rules/west1914/west1914.h"

static json_t *
object_of(const char *inside)
{
    g_autofree char *text = g_strdelimit(g_strdup_printf("{%s}", inside), "'", '"');
    json_t *json = json_loads(text, 0, NULL);
    g_assert_nonnull(json);
    return json;
}

Board *
front_read(const char *units, const char *changes, GError **error)
{
    g_autofree char *base = g_strdup_printf(
        "'format':1,'title':'Test','rules':'1914','start':'1914-08-14','turns':9,'fog':'open',"
        "'sides':[{'id':'germans','name':'Germans','home':['0601']},{'id':'allies','name':'Allies',"
        "'home':['0611']}],"
        "'map':{'columns':11,'rows':11,'places':[{'name':'Town','hex':'0606','objective':5}]},'"
        "control':{'allies':['Town']},'units':[%.*s]",
        (int)strlen(units) - 1, units);
    json_auto_t *scenario = object_of(base);
    json_auto_t *overlay = object_of(changes);
    json_object_update_recursive(scenario, overlay);
    g_autoptr(Faults) faults = faults_new("test");
    Field root = field_root(faults, scenario);
    scenario_complete(&west_rules, root);
    Board *board = scenario_read(&west_rules, root);
    faults_check(faults, error);
    return board;
}

Front *
front_new(const char *units, const char *changes)
{
    g_autoptr(GError) error = NULL;
    Board *board = front_read(units, changes, &error);
    g_assert_no_error(error);
    return g_memdup2(&(Front){turn_start(board, "seed"), orders_new(), rulings_new(), 0},
                     sizeof(Front));
}

void
front_free(Front *front)
{
    g_ptr_array_unref(front->rulings);
    g_ptr_array_unref(front->queue);
    world_free(front->world);
    g_free(front);
}

char *
front_try(Front *front, const char *side, const char *text)
{
    g_autoptr(View) view = world_view(front->world, side);
    GString *rejects = g_string_new(NULL);
    staff_queue(view, text, front->queue, &front->last_order, rejects);
    return g_string_free(rejects, FALSE);
}

void
front_order(Front *front, const char *side, const char *text)
{
    g_autofree char *rejects = front_try(front, side, text);
    g_assert_cmpstr(rejects, ==, "");
}

void
front_rule(Front *front, const char *text)
{
    g_autoptr(View) truth = world_view(front->world, NULL);
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(front->rulings, override_parse(truth, front->queue, text, &error));
    g_assert_no_error(error);
}

void
front_dice(Front *front, int white, int red, int green)
{
    const char *const colours[] = {"white", "red", "green"};
    const int values[] = {white, red, green};
    for (int i = 0; i < 3; i++) {
        g_autofree char *text = g_strdup_printf("die %s 0606/germans: %d", colours[i], values[i]);
        front_rule(front, text);
    }
}

void
front_play(Front *front, const char *orders)
{
    front_order(front, "germans", orders);
    Turn *turn = turn_play(front->world, front->queue, front->rulings, "seed");
    g_assert_null(turn->question);
    world_free(front->world);
    front->world = turn_finish(turn);
    g_ptr_array_unref(front->queue);
    front->queue = queue_new(front->world->carried);
    g_ptr_array_set_size(front->rulings, 0);
}

Entity *
front_unit(const Front *front, const char *name)
{
    Entity *found = NULL;
    EACH (Entity, unit, board_all(front->world->board, ENTITY_UNIT))
        found = g_str_equal(unit->name, name) ? unit : found;
    g_assert_nonnull(found);
    return found;
}

const char *
front_forts(const Front *front)
{
    return entity_text(board_place_at(front->world->board, hex_at(6, 6)), W_FORTS);
}

char *
front_describe(const Front *front, const char *name)
{
    const Entity *unit = front_unit(front, name);
    if (!west_afield(unit))
        return g_strdup("gone");
    return g_strdup_printf("%s %s %s", hex_name(unit->board->grid, unit->hex).text,
                           west_direction_names[west_facing(unit)], entity_text(unit, W_FACTORS));
}

void
assert_among(const GPtrArray *events, const char *name, const char *args)
{
    EACH (const Event, event, events) {
        if (!g_str_equal(event->type->name, name))
            continue;
        g_assert_nonnull(args);
        json_auto_t *expected = json_copy(event->args);
        json_object_update_new(expected, object_of(args));
        if (!json_equal(expected, event->args))
            g_error("expected %s in %s", args, json_dumps(event->args, 0));
        return;
    }
    g_assert_cmpstr(args, ==, NULL);
}
